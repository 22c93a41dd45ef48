// What bounds the time and memory of a load. docs/worlds.md lists these for users.
#pragma once

#define MEBIBYTE (UINT32_C(1) << 20)

// Compressed data may grow to this many times its size, plus the allowance. Maps reach about 20.
#define LIMIT_EXPANSION 200
#define LIMIT_EXPANSION_ALLOWANCE (16 * MEBIBYTE)
#define LIMIT_PBF_ALLOWANCE (256 * MEBIBYTE) // regular data can pack far better in PBF
#define LIMIT_ZIP_FILES 100000

#define LIMIT_TEXT_BYTES (1024 * MEBIBYTE) // a world file, a stock file, or anything from a pipe
#define LIMIT_DEPTH 32                     // of nesting
#define LIMIT_VALUES 100000000             // in a world file
#define LIMIT_ALIASED_VALUES 10000000      // that its aliases stand for
#define LIMIT_INCLUDES 1000

#define LIMIT_POINTS 25000000  // of track
#define LIMIT_TRACK_KM 2000000 // more than the Earth has
#define LIMIT_TRAIN_RUNS 10000 // under one train
#define LIMIT_VEHICLES 10000000
#define LIMIT_SCENERY 1000000
#define LIMIT_STOCK 10000
#define LIMIT_CURVE_ROWS 1000
#define LIMIT_TITLE_BYTES 255

#define LIMIT_PATHS 64 // given with one flag

#define LIMIT_FEED_ROW_BYTES MEBIBYTE
#define LIMIT_TRIP_CALLS 2000
#define LIMIT_FEED_IDS 5000000   // of trips, stops, routes, services or frequencies that are kept
#define LIMIT_FEED_ROWS 50000000 // of calls, dates or points of shapes that are kept

#define LIMIT_ELEMENT_BYTES (8 * MEBIBYTE) // one XML tag or JSON element of a map
#define LIMIT_FACILITIES 5000000           // signals, switches, stops and the like
#define LIMIT_WAY_NODES 1000000            // OpenStreetMap's own limit is 2,000

#define LIMIT_LAND_POINTS 60000000 // of a map's buildings, roads and the like, near its track
#define LIMIT_LAND_BYTES (512 * MEBIBYTE) // once it is baked
#define LIMIT_DEM_PIXELS 64e6             // that are kept of one file of heights
