railhead_module(core USES sim replicate session store)
