# Rough ground with nothing on it, for builders.
railhead: 1
name: Sandbox
passengers: true
jobs: true
road_traffic: true
ground: rough
keep_clear: true
tracks: []
