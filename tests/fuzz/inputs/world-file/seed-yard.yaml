railhead: 1
name: Yard
credit: Nobody
physics: arcade
adhesion: wet
keep_clear: true
pieces:
  - {id: west, kind: straight, at: [0, 0], heading_deg: 90, length_m: 260, rise_m: 1}
  - {id: W1, kind: turnout, turn: left}
  - {kind: level_crossing, width_m: 7}
  - {id: X1, kind: double_slip, turn: right, angle_deg: 6}
  - {id: east, kind: arc, turn: right, radius_m: 400, angle_deg: 35}
  - {id: road, kind: straight, from: W1.branch, length_m: 60, siding: true}
  - {id: table, kind: turntable}
  - {id: shed, kind: shed}
  - {id: spur, kind: buffer_stop, from: table.30, length_m: 40}
  - {id: stub, kind: buffer_stop, from: X1.cross_end, length_m: 80}
stations:
  - {id: A, platforms: [{track: west, from_m: 10, to_m: 120}]}
  - {id: B, platforms: [{track: east}]}
trains:
  - {id: T1, consist: [multiple_unit], track: west, at_m: 115,
     service: {stops: [A, {station: B, depart_s: 90}], repeat: true, dwell_s: 1, period_s: 200}}
  - {id: T2, consist: [steam, tender], track: table, at_m: 23}
  - {id: T3, consist: [plank_wagon, brake_van], track: road, at_m: 50, brakes: released}
scenery:
  - {kind: footbridge, track: west, at_m: 50, left_m: -1.6}
  - {kind: tree, at: [250, 200], count: 3, spread_m: 100, size_m: [2, 2, 9], heading_deg: 5}
