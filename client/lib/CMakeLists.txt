railhead_module(librailhead USES net proto)
set_target_properties(librailhead PROPERTIES OUTPUT_NAME railhead)
