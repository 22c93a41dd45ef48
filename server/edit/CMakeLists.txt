railhead_module(edit USES load sim proto)
