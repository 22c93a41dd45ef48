railhead: 1
tracks:
  - {id: main, points: [[0, 0], [5000, 0]]}
  - {id: island, points: [[0, 900], [1000, 900]]}
stations:
  - {id: A, name: Ashby, platforms: [{track: main, from_m: 100, to_m: 400}]}
  - {id: B, platforms: [{track: main, from_m: 1100, to_m: 1300}]}
  - {id: C, name: Colby, platforms: [{track: main, from_m: 4100, to_m: 4400}]}
  - {id: D, name: Denby, platforms: [{track: island}]}
lines:
  - id: S1
    colour: C81E1E
    trips:
      - {stops: [{station: A, depart: 6:00}, B, {station: C, arrive: 6:08}], every_s: 1200, until: 7:00}
      - {stops: [{station: C, depart: "23:55"}, {station: D, arrive: "24:02"}], days: [Fri, sat]}
