// Where the player looks from. The map is a camera too, very high up, so that whatever can be
// pointed at in one view can be in the other.
#pragma once

#include "view/diorama/diorama.h"
#include "view/stock/cabs.h"

typedef enum {
    VIEW_CHASE,
    VIEW_CAB,
    VIEW_SEAT,
    VIEW_FREE,
    VIEW_MAP,
    VIEW_COUNT,
} View;

// `source` names the flag or the part of a link in an error.
bool view_parse(const char *text, const char *source, View *view, Error *error);

typedef struct {
    double yaw_rad;   // to the left
    double pitch_rad; // downward
} Gaze;

typedef struct {
    View view;
    uint32_t place;     // how many vehicles back from the leading one it follows
    uint32_t cab_place; // the same for the cab view
    bool placed;        // false makes the next update jump rather than swing

    Gaze orbit;       // from the train's heading
    Gaze shown_orbit; // which swings toward it
    double distance_m;
    double cramp;       // the share of its swing to the side that walls take away, smoothed
    double heading_rad; // the train's, smoothed
    Gaze head;          // inside a vehicle
    Gaze flight;        // of the free camera
    bool on_foot;       // the chase and cab views are then those of the player's figure
    Gaze walk;          // from the east
    double walk_distance_m;
    double carrier_rad; // the heading of the vehicle that is ridden, or NAN

    Vec2 map_centre;
    double map_scale; // units of the canvas for one metre
    bool tracking;    // the map and the free camera keep up with the train until they are moved

    Axes eye;
    Vec3 focus; // what the player looks at
    Interior interior;
    bool underground;
} Camera;

// Looks at a place until it has a train.
Camera camera_make(View view, Vec3 focus);

void camera_set_view(Camera *camera, View view);

// From ahead, to show the train, or from behind, to show the driver the line.
void camera_swing(Camera *camera, bool driving);

void camera_drag(Camera *camera, Vec2 moved);

// `offset` is the pointer's from the middle of the picture.
void camera_zoom(Camera *camera, double clicks, Vec2 offset);

// Forward, left and up, in seconds of travel.
void camera_fly(Camera *camera, Terrain *terrain, Vec3 travel_s);

// `train` may be NULL. It leads with its first vehicle if `facing` is 1, or else with its last.
void camera_update(Camera *camera, const World *world, Terrain *terrain, const rh_train *train,
                   int32_t facing, double elapsed_s);

// In place of that, for a player on foot. `carrier` may be NULL.
void camera_update_on_foot(Camera *camera, Terrain *terrain, const rh_person *self,
                           const rh_vehicle *carrier);

// Whether it is moved about by keys, rather than carried.
static inline bool camera_roams(const Camera *camera) {
    return camera->view == VIEW_FREE || camera->view == VIEW_MAP;
}

// The cab that it is in, or NULL.
static inline const CabLayout *camera_cab(const Camera *camera) {
    return camera->interior.vehicle != NULL ? cab_layout(camera->interior.part) : NULL;
}

// The panel covers the picture from `floor_y` down.
Lens camera_lens(const Camera *camera, Vec2 size, double floor_y, double sight_m);
