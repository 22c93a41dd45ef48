// What is drawn of a vehicle besides its body.
#pragma once

typedef enum {
    PART_BOGIE,
    PART_AXLE_GUARDS, // of a two-axle vehicle
    PART_WHEELS,
    PART_DRIVING_WHEELS,
    PART_BUFFER, // this and the next are one metre long, and are stretched to fit
    PART_ROD,
    PART_BOX, // this and the next two are a metre each way, about the middle of their underside
    PART_LOG,
    PART_HEAP,
    PART_LAMP,        // lit, facing along x
    PART_CAB,         // seen from inside, with the eye at the origin
    PART_SHUNTER_CAB, // the same, as are the next two
    PART_FOOTPLATE,
    PART_COUNT,
    PART_SALOON = PART_COUNT, // which is made for each stock, and is not in the catalogue
} Part;

#define BOGIE_HALF_WHEELBASE_M 1.05
#define CRANK_M 0.3
