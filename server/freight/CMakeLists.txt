railhead_module(freight USES timetable train)
