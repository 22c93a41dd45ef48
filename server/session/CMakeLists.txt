railhead_module(session USES system proto PACKAGES libutf8proc)
