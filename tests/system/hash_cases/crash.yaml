railhead: 1
physics: realistic
adhesion: wet
protection: false
tracks:
  - {id: line, points: [[0, 0, 0], [900, 0, 4], [1500, 180, 12], [2400, 180, 0]]}
trains:
  - {id: T1, consist: [diesel, {stock: hopper, count: 20}], track: line, at_m: 500, speed_kmh: 70}
  - {id: T2, consist: [electric, {stock: coach, count: 6}], track: line, at_m: 1400}
