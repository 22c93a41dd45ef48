railhead_module(jobs USES freight railway)
