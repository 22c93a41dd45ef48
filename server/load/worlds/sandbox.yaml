# Rough ground with nothing on it, for builders.
railhead: 1
name: Sandbox
ground: rough
keep_clear: true
tracks: []
