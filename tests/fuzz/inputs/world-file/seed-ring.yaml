railhead: 1
traffic: 2
x-slow: &slow {speed_limit_kmh: [40, 30], use: tram, gauge_mm: 1000, preferred: forward}
tracks:
  - {<<: *slow, id: ring, points: [[0, 0], [200, 0], [280, 80], [200, 160], [-200, 160], [-280, 80], [-200, 0], [0, 0]]}
  - {id: under, points: [[100, -50, -7], [100, 250, -7]], structure: tunnel, one_way: true}
pieces:
  - {id: Q, kind: straight, at: [150, 550], heading_deg: 0, length_m: 10}
  - {id: X, kind: single_slip, at: [0, 400]}
  - {kind: connector, to: Q.start, min_radius_m: 30, radius_m: 50}
  - {id: D, kind: crossing, at: [0, 700]}
  - {id: P, kind: straight, at: [200, 720], length_m: 10}
  - {kind: connector, from: D.end, to: P.start, shape: S}
junctions: [{id: end, at: [100, 250], kind: buffer_stop}]
signals: [{id: S, track: ring, at_m: 100, facing: forward}]
fill_signals: true
level_crossings: [{track: ring, at_m: 50, width_m: 6}]
stations:
  - {id: A, platforms: [{track: ring, from_m: 10, to_m: 90}]}
  - {id: B, platforms: [{track: ring, from_m: 500, to_m: 580}]}
