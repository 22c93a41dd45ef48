{"railhead": 1, "tracks": [{"id": "a", "points": [[0, 0], [300, 0]]}],
 "stock": [{"include": "stock.yaml", "load": 0.5, "brake_kn": 50},
           {"id": "b", "like": "van", "body": "tank", "bogie_spacing_m": 5, "brake_fill_s": 2,
            "coupler": {"gear_kn": [[0, 0, 0], [50, 900, 200]]}}],
 "trains": [{"id": "T", "consist": [{"formation": "local"}, "b"], "track": "a", "at_m": 200}]}
#stock.yaml
trains: [{id: local, formation: [engine, coach]}]
vehicles:
  - {id: engine, vehicle_type: traction_unit, power_type: diesel, length: 14, mass: 80,
     mass_traction: 60, speed_limit: 80, rotation_mass: 1.09, base_resistance: 2.2,
     air_resistance: 10, tractive_effort: [[0, 186000], [80, 27000]]}
  - {id: coach, vehicle_type: passenger, length: 26, mass: 40, load_limit: 8, rolling_resistance: 0.7}
