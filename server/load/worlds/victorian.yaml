# A double-track circle round a city of the 1880s: steam, loose chain couplings and close stations,
# with a goods yard and an engine shed outside Exchange.
railhead: 1
name: City Circle
passengers: true
jobs: true
road_traffic: true
physics: arcade

x-outer: &outer {speed_limit_kmh: 55, one_way: true}
x-inner: &inner {speed_limit_kmh: 55, one_way: true, by: end}
x-main: &main {speed_limit_kmh: 55}
x-yard: &yard {speed_limit_kmh: 20, siding: true}

tracks:
  # Exchange, with a crossover and the way into the yard.
  - {id: outer_west, points: [[0, 0], [80, 0]], <<: *main}
  - {id: exchange_2, points: [[80, 0], [330, 0]], <<: *main}
  - {id: outer_east, points: [[330, 0], [440, 0]], <<: *main}
  - {id: exchange_1, points: [[440, 4.5], [20, 4.5]], <<: *main}
  - {id: inner_west, points: [[20, 4.5], [0, 4.5]], <<: *main}
  - {id: crossover, points: [[80, 0], [68, 0], [32, 4.5], [20, 4.5]], speed_limit_kmh: 25}

  - {id: goods, points: [[60, -13], [225, -13], [315, 0], [330, 0]], <<: *yard}
  - {id: yard_1, points: [[60, -13], [-220, -13]], <<: *yard}
  - {id: ladder_1, points: [[60, -13], [48, -13], [20, -17]], <<: *yard}
  - {id: yard_2, points: [[20, -17], [9.5, -18.5], [-220, -18.5]], <<: *yard}
  - {id: ladder_2, points: [[20, -17], [-18.5, -22.5]], <<: *yard}
  - {id: yard_3, points: [[-18.5, -22.5], [-29, -24], [-220, -24]], <<: *yard}
  - {id: engine_road, points: [[-18.5, -22.5], [-162, -43], [-185, -43]], <<: *yard}

pieces:
  # The outer line runs anticlockwise. Its second half is the first turned about, so it closes.
  - {id: outer_1, kind: arc, from: outer_east.end, turn: left, radius_m: 320, angle_deg: 70, <<: *outer}
  - {id: wharf_2, kind: straight, length_m: 240, <<: *outer}
  - {id: outer_2, kind: arc, turn: right, radius_m: 420, angle_deg: 25, <<: *outer}
  - {id: outer_3, kind: arc, turn: left, radius_m: 260, angle_deg: 85, <<: *outer}
  - {id: foundry_2, kind: straight, length_m: 240, <<: *outer}
  - {id: outer_4, kind: arc, turn: left, radius_m: 450, angle_deg: 50, <<: *outer}
  - {id: palace_2, kind: straight, length_m: 440, <<: *outer}
  - {id: outer_5, kind: arc, turn: left, radius_m: 320, angle_deg: 70, <<: *outer}
  - {id: gardens_2, kind: straight, length_m: 240, <<: *outer}
  - {id: outer_6, kind: arc, turn: right, radius_m: 420, angle_deg: 25, <<: *outer}
  - {id: outer_7, kind: arc, turn: left, radius_m: 260, angle_deg: 85, <<: *outer}
  - {id: market_2, kind: straight, length_m: 240, <<: *outer}
  - {id: outer_8, kind: arc, turn: left, radius_m: 450, angle_deg: 50, <<: *outer}

  # The inner line is laid beside it, each piece by its far end, so it runs clockwise.
  - {id: inner_1, kind: arc, from: exchange_1.start, turn: right, radius_m: 315.5, angle_deg: 70, <<: *inner}
  - {id: wharf_1, kind: straight, length_m: 240, <<: *inner}
  - {id: inner_2, kind: arc, turn: left, radius_m: 424.5, angle_deg: 25, <<: *inner}
  - {id: inner_3, kind: arc, turn: right, radius_m: 255.5, angle_deg: 85, <<: *inner}
  - {id: foundry_1, kind: straight, length_m: 240, <<: *inner}
  - {id: inner_4, kind: arc, turn: right, radius_m: 445.5, angle_deg: 50, <<: *inner}
  - {id: palace_1, kind: straight, length_m: 440, <<: *inner}
  - {id: inner_5, kind: arc, turn: right, radius_m: 315.5, angle_deg: 70, <<: *inner}
  - {id: gardens_1, kind: straight, length_m: 240, <<: *inner}
  - {id: inner_6, kind: arc, turn: left, radius_m: 424.5, angle_deg: 25, <<: *inner}
  - {id: inner_7, kind: arc, turn: right, radius_m: 255.5, angle_deg: 85, <<: *inner}
  - {id: market_1, kind: straight, length_m: 240, <<: *inner}
  - {id: inner_8, kind: arc, turn: right, radius_m: 445.5, angle_deg: 50, <<: *inner}

  # The engine shed.
  - {id: turntable, kind: turntable, from: engine_road.end, length_m: 22, <<: *yard}
  - {id: shed_road_1, kind: straight, length_m: 24, <<: *yard}
  - {id: shed_1, kind: shed, length_m: 30, <<: *yard}
  - {id: shed_road_2, kind: straight, from: turntable.-18, length_m: 24, <<: *yard}
  - {id: shed_2, kind: shed, length_m: 30, <<: *yard}
  - {id: coal_road, kind: buffer_stop, from: turntable.-45, length_m: 40, <<: *yard}

junctions:
  - {id: crossover_inner, at: [20, 4.5]}
  - {id: crossover_outer, at: [80, 0]}
  - {id: goods_points, at: [330, 0]}
  - {id: Y1, at: [60, -13]}
  - {id: Y2, at: [20, -17]}
  - {id: Y3, at: [-18.5, -22.5]}

stations:
  - id: Exchange
    platforms: [{track: exchange_1, from_m: 210, to_m: 330}, {track: exchange_2, from_m: 30, to_m: 150}]
  - id: Wharf
    name: Coal Wharf
    platforms: [{track: wharf_1, from_m: 60, to_m: 180}, {track: wharf_2, from_m: 60, to_m: 180}]
  - id: Foundry
    name: Foundry Lane
    platforms: [{track: foundry_1, from_m: 60, to_m: 180}, {track: foundry_2, from_m: 60, to_m: 180}]
  - id: Palace
    name: Palace Gate
    platforms: [{track: palace_1, from_m: 160, to_m: 280}, {track: palace_2, from_m: 160, to_m: 280}]
  - id: Gardens
    name: Botanic Gardens
    platforms: [{track: gardens_1, from_m: 60, to_m: 180}, {track: gardens_2, from_m: 60, to_m: 180}]
  - id: Market
    name: Cattle Market
    platforms: [{track: market_1, from_m: 60, to_m: 180}, {track: market_2, from_m: 60, to_m: 180}]

# What jobs are worked with.
stock:
  - {id: job_engine, like: steam}
  - {id: coal_wagon, like: plank_wagon, mass_t: 6, capacity_t: 10, brake_kn: 5}
  - {id: goods_van, like: coal_wagon, body: van, mass_t: 7}
  - {id: tar_wagon, like: coal_wagon, body: tank, mass_t: 8}
  - {id: bolster_wagon, like: coal_wagon, body: flat}

industries:
  - {id: coal_yard, name: the coal yard, track: yard_2, makes: [coal], wants: [crates]}
  - {id: dock, name: the goods dock, track: yard_3, makes: [crates], wants: [coal]}
  - {id: coal_stage, name: the coal stage, track: engine_road, wants: [coal]}

x-passenger: &passenger
  consist: [steam, tender, {stock: carriage, count: 5}, brake_van]
  speed_kmh: 40

trains:
  - id: albert
    <<: *passenger
    track: outer_1
    at_m: 200
    service: {stops: [Wharf, Foundry, Palace, Gardens, Market, Exchange], repeat: true, dwell_s: 20}
  - id: beatrice
    <<: *passenger
    track: outer_4
    at_m: 200
    service: {stops: [Palace, Gardens, Market, Exchange, Wharf, Foundry], repeat: true, dwell_s: 20}
  - id: coal
    consist: [steam, tender, {stock: plank_wagon, count: 10}, brake_van]
    track: outer_7
    at_m: 150
    speed_kmh: 30
    service: {stops: [Market, Wharf, Palace], repeat: true}
  - id: clarence
    <<: *passenger
    track: inner_3
    at_m: 250
    service: {stops: [Wharf, Exchange, Market, Gardens, Palace, Foundry], repeat: true, dwell_s: 20}
  - id: dorothea
    <<: *passenger
    track: inner_7
    at_m: 250
    service: {stops: [Gardens, Palace, Foundry, Wharf, Exchange, Market], repeat: true, dwell_s: 20}

  # For players: a goods train to take out, an engine on shed, and wagons to shunt.
  - {id: spare, consist: [steam, tender, {stock: plank_wagon, count: 6}, brake_van], track: goods, at_m: 160}
  - {id: engine, consist: [steam, tender], track: shed_road_1, at_m: 3, facing: backward}
  - {id: wagons, consist: [{stock: plank_wagon, count: 8}], track: yard_1, at_m: 220}
  - {id: carriages, consist: [{stock: carriage, count: 3}], track: yard_2, at_m: 160}

level_crossings:
  - {track: wharf_1, at_m: 220}
  - {track: wharf_2, at_m: 20}

scenery:
  - {kind: building, track: exchange_1, at_m: 270, left_m: -17, size_m: [70, 16, 16]}
  - {kind: footbridge, at: [170, -4], heading_deg: 0, size_m: [30, 2.5, 7]}
  - {kind: cattle_dock, track: yard_3, at_m: 100, left_m: 5.5}
  - {kind: building, track: wharf_2, at_m: 120, left_m: -16, size_m: [55, 14, 15]}
  - {kind: building, track: foundry_2, at_m: 120, left_m: -22, size_m: [80, 26, 13]}
  - {kind: footbridge, track: foundry_2, at_m: 150, left_m: 2.25}
  - {kind: building, track: palace_2, at_m: 220, left_m: -17, size_m: [60, 16, 18]}
  - {kind: footbridge, track: palace_2, at_m: 250, left_m: 2.25}
  - {kind: building, track: gardens_2, at_m: 120, left_m: -12, size_m: [18, 7, 6]}
  - {kind: cattle_dock, track: market_2, at_m: 210, left_m: -7}
  - {kind: building, track: market_2, at_m: 120, left_m: -20, size_m: [50, 22, 9]}
  - {kind: building, at: [200, 170], count: 70, spread_m: 140, size_m: [22, 12, 14]}
  - {kind: building, track: outer_1, at_m: 200, count: 70, spread_m: 170, size_m: [22, 12, 14]}
  - {kind: building, track: outer_3, at_m: 100, count: 90, spread_m: 210, size_m: [18, 9, 10]}
  - {kind: building, track: outer_4, at_m: 230, count: 80, spread_m: 200, size_m: [18, 9, 10]}
  - {kind: building, track: outer_7, at_m: 130, count: 90, spread_m: 210, size_m: [18, 9, 10]}
  - {kind: building, at: [200, 650], count: 200, spread_m: 340, size_m: [26, 14, 17]}
  - {kind: tree, track: outer_5, at_m: 220, count: 220, spread_m: 190}
