# A double-track circle through Ashby, Burton and Carlton, and a single-track branch that climbs
# from Ashby over the main line to Foxley, with passing loops at Dunmoor and Elmfield.
railhead: 1
name: Ashby Vale
passengers: true
jobs: true
road_traffic: true

x-outer: &outer {speed_limit_kmh: 110, one_way: true}
x-inner: &inner {speed_limit_kmh: 110, one_way: true, by: end}
x-main: &main {speed_limit_kmh: 110}
x-branch: &branch {speed_limit_kmh: 70}
x-slow: &slow {speed_limit_kmh: 40}
x-yard: &yard {speed_limit_kmh: 25, siding: true}

tracks:
  # Ashby: two through platforms, a loop, and a crossover at the west end.
  - {id: outer_west, points: [[0, 0], [120, 0]], <<: *main}
  - {id: outer_throat, points: [[120, 0], [180, 0]], <<: *main}
  - {id: ashby_2, points: [[180, 0], [720, 0]], <<: *main}
  - {id: outer_loop_end, points: [[720, 0], [800, 0]], <<: *main}
  - {id: outer_goods_end, points: [[800, 0], [1020, 0]], <<: *main}
  - {id: outer_east, points: [[1020, 0], [1100, 0]], <<: *main}
  - {id: ashby_1, points: [[1100, 4.5], [50, 4.5]], <<: *main}
  - {id: inner_west, points: [[50, 4.5], [0, 4.5]], <<: *main}
  - {id: crossover, points: [[120, 0], [105, 0], [65, 4.5], [50, 4.5]], <<: *slow}
  - {id: ashby_3, points: [[180, 0], [200, 0], [295, -11], [605, -11], [700, 0], [720, 0]], <<: *slow}

  # The goods line, and the yard at its west end.
  - {id: goods, points: [[330, -16], [640, -16], [780, 0], [800, 0]], <<: *yard}
  - {id: yard_1, points: [[330, -16], [-100, -16]], <<: *yard}
  - {id: ladder_1, points: [[330, -16], [315, -16], [283, -20]], <<: *yard}
  - {id: yard_2, points: [[283, -20], [271, -21.5], [-100, -21.5]], <<: *yard}
  - {id: ladder_2, points: [[283, -20], [239, -25.5]], <<: *yard}
  - {id: yard_3, points: [[239, -25.5], [227, -27], [-100, -27]], <<: *yard}
  - {id: engine_road, points: [[239, -25.5], [43, -50], [10, -50]], <<: *yard}

  # The branch's two bays, and their link to the main line.
  - {id: ashby_4, points: [[420, -27], [740, -27]], <<: *slow}
  - {id: ashby_5, points: [[420, -38], [630, -38], [720, -27], [740, -27]], <<: *slow}
  - {id: branch_throat, points: [[740, -27], [780, -27]], <<: *slow}
  - {id: link, points: [[780, -27], [800, -27], [1000, 0], [1020, 0]], <<: *slow, siding: true}
  - {id: branch_start, points: [[780, -27], [1050, -27]], <<: *branch}

pieces:
  # The outer line runs anticlockwise.
  - {id: outer_1, kind: arc, from: outer_east.end, turn: left, radius_m: 700, angle_deg: 60, <<: *outer}
  - {id: outer_2, kind: arc, turn: right, radius_m: 900, angle_deg: 25, <<: *outer}
  - {id: outer_3, kind: arc, turn: left, radius_m: 600, angle_deg: 100, <<: *outer}
  - {id: burton_2, kind: straight, length_m: 500, <<: *outer}
  - {id: outer_4, kind: arc, turn: left, radius_m: 800, angle_deg: 70, <<: *outer}
  - {id: outer_5, kind: arc, turn: right, radius_m: 1000, angle_deg: 25, <<: *outer}
  - {id: outer_carlton, kind: straight, length_m: 44.26, <<: *outer}
  - {id: carlton_outer, kind: turnout, turn: right, by: end, <<: *main}
  - {id: carlton_2, kind: straight, length_m: 420, <<: *main}
  - {id: outer_6, kind: connector, to: outer_west.start, radius_m: 700, <<: *outer}

  # The inner line is laid beside it, each piece by its far end, so it runs clockwise.
  - {id: inner_1, kind: arc, from: ashby_1.start, turn: right, radius_m: 695.5, angle_deg: 60, <<: *inner}
  - {id: inner_2, kind: arc, turn: left, radius_m: 904.5, angle_deg: 25, <<: *inner}
  - {id: inner_3, kind: arc, turn: right, radius_m: 595.5, angle_deg: 100, <<: *inner}
  - {id: burton_1, kind: straight, length_m: 500, <<: *inner}
  - {id: inner_4, kind: arc, turn: right, radius_m: 795.5, angle_deg: 70, <<: *inner}
  - {id: inner_5, kind: arc, turn: left, radius_m: 1004.5, angle_deg: 25, <<: *inner}
  - {id: carlton_inner, kind: turnout, turn: right, length_m: 78.26, <<: *main}
  - {id: carlton_1, kind: straight, length_m: 420, <<: *inner}
  - {id: inner_6, kind: connector, from: inner_west.end, to: carlton_1.start, radius_m: 695.5, <<: *outer}
  - {id: carlton_crossover, kind: connector, from: carlton_inner.branch, to: carlton_outer.branch, <<: *slow}

  # The branch, to the loop at Dunmoor.
  - {id: branch_1, kind: arc, from: branch_start.end, turn: right, radius_m: 500, angle_deg: 20, <<: *branch}
  - {id: branch_2, kind: arc, turn: left, radius_m: 600, angle_deg: 50, <<: *branch}
  - {id: dunmoor_west, kind: turnout, turn: right, <<: *branch}
  - {id: dunmoor_1, kind: straight, length_m: 350, <<: *branch}
  - {id: dunmoor_east, kind: turnout, turn: left, by: end, <<: *branch}
  - {id: dunmoor_2, kind: connector, from: dunmoor_west.branch, to: dunmoor_east.branch, radius_m: 600, <<: *slow}

  # Up the bank, over the main line and down to Elmfield.
  - {id: bank, kind: arc, from: dunmoor_east.start, turn: left, radius_m: 450, angle_deg: 100, rise_m: 8, <<: *branch}
  - {id: flyover, kind: arc, turn: left, radius_m: 450, angle_deg: 12, structure: bridge, <<: *branch}
  - {id: branch_3, kind: arc, turn: left, radius_m: 450, angle_deg: 48, rise_m: -4, <<: *branch}
  - {id: branch_4, kind: arc, turn: right, radius_m: 600, angle_deg: 35, rise_m: -4, <<: *branch}
  - {id: elm_lane, kind: level_crossing, length_m: 120, <<: *branch}
  - {id: elmfield_east, kind: turnout, turn: left, <<: *branch}
  - {id: elmfield_1, kind: straight, length_m: 350, <<: *branch}
  - {id: elmfield_west, kind: turnout, turn: right, by: end, <<: *branch}
  - {id: elmfield_2, kind: connector, from: elmfield_east.branch, to: elmfield_west.branch, radius_m: 600, <<: *slow}

  # Round through the woods to the terminus.
  - {id: branch_5, kind: arc, from: elmfield_west.start, turn: left, radius_m: 420, angle_deg: 95, <<: *branch}
  - {id: branch_6, kind: arc, turn: right, radius_m: 450, angle_deg: 55, <<: *branch}
  - {id: foxley_points, kind: turnout, turn: left, <<: *slow}
  - {id: foxley_1, kind: buffer_stop, length_m: 260, <<: *slow}
  - {id: foxley_curve, kind: arc, from: foxley_points.branch, turn: right, radius_m: 600, angle_deg: 6, <<: *slow}
  - {id: foxley_2, kind: straight, length_m: 198, <<: *slow}

  # The engine shed.
  - {id: turntable, kind: turntable, from: engine_road.end, <<: *yard}
  - {id: shed_road, kind: straight, length_m: 25, <<: *yard}
  - {id: shed, kind: shed, length_m: 45, <<: *yard}
  - {id: coal_road, kind: buffer_stop, from: turntable.-20, length_m: 60, <<: *yard}

  # The works beyond Foxley.
  - {id: works_line, kind: arc, from: foxley_2.end, turn: left, radius_m: 400, angle_deg: 4, <<: *yard}
  - {id: works_points, kind: turnout, turn: left, <<: *yard}
  - {id: quarry, kind: buffer_stop, length_m: 240, <<: *yard}
  - {id: mill_curve, kind: arc, from: works_points.branch, turn: left, radius_m: 250, angle_deg: 16, <<: *yard}
  - {id: sawmill, kind: buffer_stop, length_m: 220, <<: *yard}

junctions:
  - {id: crossover_inner, at: [50, 4.5]}
  - {id: crossover_outer, at: [120, 0]}
  - {id: loop_west, at: [180, 0]}
  - {id: loop_east, at: [720, 0]}
  - {id: goods_points, at: [800, 0]}
  - {id: link_main, at: [1020, 0]}
  - {id: link_branch, at: [780, -27]}
  - {id: bay_points, at: [740, -27]}
  - {id: Y1, at: [330, -16]}
  - {id: Y2, at: [283, -20]}
  - {id: Y3, at: [239, -25.5]}

stations:
  - id: Ashby
    platforms:
      - {track: ashby_1, from_m: 520, to_m: 780}
      - {track: ashby_2, from_m: 140, to_m: 400}
      - {track: ashby_3, from_m: 141, to_m: 401}
      - {track: ashby_4, from_m: 10, to_m: 170}
      - {track: ashby_5, from_m: 10, to_m: 170}
  - id: Burton
    platforms:
      - {track: burton_1, from_m: 120, to_m: 380}
      - {track: burton_2, from_m: 120, to_m: 380}
  - id: Carlton
    platforms:
      - {track: carlton_1, from_m: 80, to_m: 340}
      - {track: carlton_2, from_m: 80, to_m: 340}
  - id: Dunmoor
    platforms:
      - {track: dunmoor_1, from_m: 95, to_m: 255}
      - {track: dunmoor_2, from_m: 95, to_m: 255}
  - id: Elmfield
    platforms:
      - {track: elmfield_1, from_m: 95, to_m: 255}
      - {track: elmfield_2, from_m: 95, to_m: 255}
  - id: Foxley
    platforms:
      - {track: foxley_1, from_m: 90, to_m: 250}
      - {track: foxley_2, from_m: 28, to_m: 188}

industries:
  - {id: goods_shed, name: Ashby goods shed, track: goods, makes: [crates], wants: [oil, timber]}
  - {id: oil_depot, name: Ashby oil depot, track: link, makes: [oil], wants: [crates, stone]}
  - {id: quarry, name: Foxley quarry, track: quarry, makes: [stone], wants: [oil, timber]}
  - {id: sawmill, name: Foxley sawmill, track: sawmill, makes: [timber], wants: [oil, stone]}

trains:
  - id: express
    consist: [electric, {stock: coach, count: 7}]
    track: outer_3
    at_m: 260
    speed_kmh: 80
    service: {stops: [Burton, Carlton, Ashby], repeat: true}
  - id: freight
    consist: [diesel, {stock: hopper, count: 5}, {stock: tank, count: 4}, {stock: flat, count: 3}]
    track: outer_6
    at_m: 700
    speed_kmh: 60
    service: {stops: [Ashby, Burton, Carlton], repeat: true, dwell_s: 10}
  - id: stopper
    consist: [multiple_unit]
    track: outer_5
    at_m: 100
    speed_kmh: 60
    service: {stops: [Carlton, Ashby, Burton], repeat: true}
  - id: local
    consist: [multiple_unit, multiple_unit]
    track: inner_2
    at_m: 200
    speed_kmh: 80
    service: {stops: [Ashby, Carlton, Burton], repeat: true}
  - id: regional
    consist: [diesel, {stock: coach, count: 4}]
    track: inner_6
    at_m: 1500
    speed_kmh: 80
    service: {stops: [Carlton, Burton, Ashby], repeat: true}
  - id: heritage
    consist: [steam, tender, {stock: carriage, count: 4}, brake_van]
    track: branch_1
    at_m: 120
    speed_kmh: 40
    service: {stops: [Dunmoor, Elmfield, Foxley, Elmfield, Dunmoor, Ashby], repeat: true}
  - id: railcar
    consist: [multiple_unit]
    track: branch_3
    at_m: 200
    facing: backward
    speed_kmh: 50
    service: {stops: [Dunmoor, Ashby, Dunmoor, Elmfield, Foxley, Elmfield], repeat: true}
  - id: shuttle
    consist: [multiple_unit]
    track: foxley_1
    at_m: 110
    facing: backward
    service: {stops: [Elmfield, Dunmoor, Ashby, Dunmoor, Elmfield, Foxley], repeat: true}

  # For players: a train to take out, a shunter, and wagons for it to shunt.
  - {id: spare, consist: [diesel, {stock: coach, count: 4}], track: ashby_3, at_m: 390}
  - {id: shunter, consist: [shunter], track: goods, at_m: 30, facing: backward}
  - {id: vans, consist: [{stock: van, count: 4}], track: yard_1, at_m: 220}
  - {id: tanks, consist: [{stock: tank, count: 3}], track: yard_2, at_m: 170}
  - {id: coal, consist: [{stock: plank_wagon, count: 6}, brake_van], track: yard_3, at_m: 190}
  - {id: engine, consist: [steam, tender], track: shed_road, at_m: 3, facing: backward}

level_crossings:
  - {track: carlton_1, at_m: 40}
  - {track: carlton_2, at_m: 380}

scenery:
  - {kind: building, track: ashby_1, at_m: 650, left_m: -14, size_m: [42, 10, 9]}
  - {kind: footbridge, at: [500, -17], heading_deg: 0, size_m: [56, 2.5, 7]}
  - {kind: building, at: [480, 150], count: 45, spread_m: 115}
  - {kind: cattle_dock, track: yard_3, at_m: 290, left_m: 5.5}
  - {kind: lorry, at: [-75, -36], heading_deg: 80}
  - {kind: lorry, at: [392, -31], heading_deg: 10}
  - {kind: building, track: burton_2, at_m: 250, left_m: -13, size_m: [26, 9, 8]}
  - {kind: footbridge, track: burton_2, at_m: 290, left_m: 2.25}
  - {kind: building, track: burton_2, at_m: 250, left_m: -120, count: 30, spread_m: 90}
  - {kind: building, track: carlton_2, at_m: 250, left_m: -13, size_m: [22, 9, 8]}
  - {kind: footbridge, track: carlton_2, at_m: 210, left_m: 2.25}
  - {kind: building, track: carlton_2, at_m: 330, left_m: -100, count: 18, spread_m: 70}
  - {kind: building, track: dunmoor_1, at_m: 175, left_m: 12, size_m: [16, 7, 6]}
  - {kind: building, track: elmfield_1, at_m: 200, left_m: -12, size_m: [18, 7, 6]}
  - {kind: building, track: elmfield_1, at_m: 200, left_m: -85, count: 12, spread_m: 55}
  - {kind: building, track: foxley_1, at_m: 200, left_m: -12, size_m: [18, 7, 6]}
  - {kind: building, track: foxley_1, at_m: 200, left_m: -75, count: 8, spread_m: 45}
  - {kind: tree, track: branch_5, at_m: 450, count: 220, spread_m: 190}
  - {kind: tree, track: outer_2, at_m: 200, count: 150, spread_m: 170}
  - {kind: tree, track: outer_4, at_m: 600, count: 200, spread_m: 220}
  - {kind: tree, track: outer_6, at_m: 1400, count: 250, spread_m: 280}
  - {kind: building, track: quarry, at_m: 110, left_m: -12, size_m: [24, 12, 16]}
  - {kind: lorry, track: quarry, at_m: 150, left_m: -8}
  - {kind: building, track: sawmill, at_m: 110, left_m: 13, size_m: [48, 14, 8]}
  - {kind: lorry, track: sawmill, at_m: 160, left_m: 8}
