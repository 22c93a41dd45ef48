railhead_module(timetable USES world)
