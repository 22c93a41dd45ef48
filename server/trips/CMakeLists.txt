railhead_module(trips USES timetable train)
