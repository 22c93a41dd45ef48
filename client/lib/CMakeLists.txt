railhead_module(librailhead USES sockets proto)
set_target_properties(librailhead PROPERTIES OUTPUT_NAME railhead)
