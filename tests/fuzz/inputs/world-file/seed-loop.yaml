railhead: 1
name: Fuzz
physics: realistic
protection: false
tracks:
  - {id: west, points: [[0, 0], [500, 0]], speed_limit_kmh: 80}
  - {id: main, points: [[500, 0], [900, 0]]}
  - {id: loop, points: [[500, 0], [520, 0], [600, 5], [800, 5], [880, 0], [900, 0]]}
  - {id: east, points: [[900, 0, 0], [1400, 0, 6]]}
junctions: [{id: W1, at: [500, 0]}]
signals:
  - {id: S1, track: west, at_m: 470, facing: forward}
  - {id: S2, track: main, at_m: 280, facing: forward}
  - {id: S3, track: loop, at_m: 280, facing: forward}
  - {id: S4, track: east, at_m: 30, facing: backward}
stations:
  - {id: A, platforms: [{track: west, from_m: 20, to_m: 200}]}
  - {id: B, name: Burton, platforms: [{track: east, from_m: 300, to_m: 480}]}
stock:
  - {id: loco, length_m: 15, mass_t: 80, max_speed_kmh: 100, resistance_n: [1500, 20, 4],
     tractive_effort_kn: [[0, 240], [100, 60]], dynamic_brake_kn: [[0, 0], [5, 150]]}
  - {id: wagon, length_m: 12, mass_t: 40, coupler: {slack_m: 0.05, breaking_kn: 1350}}
trains:
  - {id: T1, consist: [loco, {stock: wagon, count: 3}], track: west, at_m: 400, speed_kmh: 50,
     service: {stops: [B, A], repeat: true, dwell_s: 1}}
  - {id: T2, consist: [loco, wagon, wagon], track: loop, at_m: 200}
