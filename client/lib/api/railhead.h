// librailhead: joins a Railhead server, sends commands and gives smooth frames of its trains.
//
// A client does its work inside rh_client_update, on the caller's thread. It owns every pointer
// that it returns. Separate clients may run on separate threads. Units are SI; x is east, y north
// and z up.
//
// A program built with this header runs with every later library. New fields take the place of the
// `reserved` words, which a program leaves zero and never reads. There may be new kinds of message
// and of footing, and new fields in JSON: pass over those that you do not know.
#ifndef RAILHEAD_H
#define RAILHEAD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rh_client rh_client;

// Start from a zeroed one: any field may be NULL.
typedef struct {
    const char *server;         // HOST[:PORT] or ws://HOST[:PORT]; this machine by default
    const char *name;           // the user's login name by default
    const char *identity_file;  // made if missing; RAILHEAD_IDENTITY, or in the XDG config folder
    const char *password;       // RAILHEAD_PASSWORD or its _FILE by default
    const char *admin_password; // RAILHEAD_ADMIN_PASSWORD or its _FILE by default
    bool wait_for_server; // keep trying while it is not there or has shut down, for however long
    uint64_t reserved[10];
} rh_options;

typedef enum {
    RH_CONNECTING,
    RH_DOWNLOADING,
    RH_PLAYING,
    RH_RECONNECTING,
    RH_CLOSED, // for good: rh_client_failure says why
} rh_state;

typedef struct {
    double x, y, z;
    double heading_deg; // clockwise from north
    double gradient;    // rise over length, along the heading
} rh_pose;

#define RH_DENT_POINTS 24
#define RH_DENT_STEP_M 0.04

// How far each point of a crashed vehicle's frame has moved, in steps along the vehicle's own axes:
// x to its own front, y to its left, z up. Point `4 * section + corner` is on one of six evenly
// spaced sections, front to rear. A corner's bit 0 says left, and its bit 1 says roof.
typedef struct {
    int8_t steps[RH_DENT_POINTS][3];
} rh_dents;

// Headings and speeds are toward the train's first vehicle.
typedef struct {
    uint32_t id;
    const char *stock;
    bool flipped;      // its own front points to the train's rear
    rh_pose body;      // the centre, at rail level
    rh_pose bogies[2]; // front, rear
    double length_m;
    double gap_m; // behind it, between buffers
    double speed_mps;
    double damage;
    const rh_dents *dents; // or NULL

    // These are 0 without rh_client_want_life.
    double load_kg;
    const char *goods; // such as "coal" or "passengers"; or NULL
    uint32_t passengers;
    bool doors_open[2]; // on its own left, and on its own right
    uint64_t reserved[2];
} rh_vehicle;

typedef struct {
    const char *id;
    const char *driver; // a player's name, "ai" or NULL
    double speed_mps;
    double odometer_m;
    const rh_vehicle *vehicles;
    uint32_t vehicle_count; // at least 1
    int32_t direction; // the end that leads, also while it stands: 1 for its first vehicle, or -1
    double throttle;   // roughly, from 0 to 1
    double brake;      // how hard the brakes are on, likewise
    bool horn;
    uint64_t reserved[7];
} rh_train;

typedef enum {
    RH_ON_GROUND, // z is the level of the nearest track's formation
    RH_ON_TRACK,
    RH_ON_PLATFORM,
    RH_ON_VEHICLE,
    RH_IN_AIR,
    RH_INSIDE, // a vehicle's saloon
} rh_footing;

// A player on foot.
typedef struct {
    const char *name;
    double x, y, z;     // of the feet
    double heading_deg; // the way that they face
    double speed_mps;   // over what they stand on
    uint32_t on;        // the id of the vehicle that carries them, even in a jump; or 0
    rh_footing footing;
    bool is_self; // this client's player, who is shown a little ahead of the server
    uint64_t reserved[4];
} rh_person;

// The passengers at one platform.
typedef struct {
    const char *station;
    uint32_t index; // among the platforms that `stations` lists for it
    uint32_t waiting;
    uint32_t boarding; // of those, for the train that stands there or is coming in
    uint64_t reserved[3];
} rh_platform;

typedef struct {
    double time_of_day_s;    // from midnight
    double cloud, fog, rain; // from 0 to 1
    uint64_t reserved[4];
} rh_sky;

typedef struct {
    double time_s; // the world time shown
    const rh_train *trains;
    uint32_t train_count;
    const rh_person *people;
    uint32_t person_count;
    rh_sky sky;
    const rh_platform *platforms; // of the stations near by; none without rh_client_want_life
    uint32_t platform_count;
    uint64_t reserved[6];
} rh_frame;

typedef enum {
    RH_REPLY,  // one for each command, in order
    RH_EVENT,  // given out when the frames have reached its time
    RH_CHAT,   // {"t":…,"event":"chat","name":…,"text":…}
    RH_NOTICE, // for the user: {"t":…,"event":"notice","text":…}
} rh_message_kind;

typedef struct {
    rh_message_kind kind;
    bool ok;       // false for a refusal
    double time_s; // in the world
    const char *json;
    uint64_t reserved[5];
} rh_message;

// The controls of the player's own train. Levers run from 0 to 1.
typedef struct {
    double throttle, brake, loco_brake, dynamic_brake;
    int32_t reverser; // 1 forward, 0 neutral, -1 reverse
    bool emergency;
    bool horn;
    bool has_desired_speed; // which then works the levers
    double desired_speed_mps;
    bool protection_braking; // train protection has taken over
    double speed_mps;        // the newest known, which is ahead of the frames
    uint64_t reserved[8];
} rh_cab;

// A train on the map, to the nearest metre.
typedef struct {
    const char *id;
    const char *driver; // a player's name, "ai" or NULL
    double time_s;      // when it was there
    double x, y;        // of its front
    double heading_deg;
    double speed_mps;
    double delay_s; // how late it is running
    uint64_t reserved[4];
} rh_map_train;

// Of the library that is running, such as "0.1.0".
const char *rh_version(void);

// Never NULL: a client that cannot even start is RH_CLOSED.
rh_client *rh_client_open(const rh_options *options);

// Leaves cleanly, which frees the player's seat at once.
void rh_client_close(rh_client *client);

// Sends and receives, waiting up to `wait_ms` for something to come. Call it many times a
// second: after 4 s without, the client has to reconnect.
rh_state rh_client_update(rh_client *client, uint32_t wait_ms);

// Sleeps, and keeps the connection served, until there is a message to take, the client is closed,
// or `wait_ms` have passed. Returns whether there is a message.
bool rh_client_wait(rh_client *client, uint32_t wait_ms);

// For a loop of your own: call rh_client_update when the socket is readable, or after so many
// milliseconds. Ask for both before each sleep. The socket is -1 while there is none.
int rh_client_socket(const rh_client *client);
uint32_t rh_client_idle_ms(const rh_client *client);

// A sentence for the user, or NULL while the client is not closed.
const char *rh_client_failure(const rh_client *client);

// The same for programs, such as "no_answer", "wrong_password", "banned" or "server_full".
const char *rh_client_failure_name(const rh_client *client);

// Empty until the server has let the client in.
const char *rh_client_server_name(const rh_client *client);

// How much of the world has come, from 0 to 1.
double rh_client_download_progress(const rh_client *client);

// The player's name, and the id of the train that this client sits in or NULL.
const char *rh_client_name(const rh_client *client);
const char *rh_client_seat(const rh_client *client);

// Queues one command line. Every line but a blank one or a comment gets one RH_REPLY, a refusal if
// it is malformed or the client closes first. Returns whether a reply will come.
bool rh_client_command(rh_client *client, const char *line);

// Takes the oldest message, whose text lasts until the next call. False when there is none.
bool rh_client_take_message(rh_client *client, rh_message *message);

// Where the player looks, which decides the trains that come in full detail. At first it is the
// busiest station.
void rh_client_follow(rh_client *client, const char *train);
void rh_client_look_at(rh_client *client, double x, double y);

// Events come for the player's own train and those in full detail, or with this for every train.
void rh_client_want_all_events(rh_client *client, bool all);

// With this, frames also have loads and doors, and the passengers in vehicles and at platforms.
void rh_client_want_life(rh_client *client, bool wanted);

// While a map is open, every train on it comes about once a second. So do the switches and signals
// on a map up to 16 km wide.
void rh_client_open_map(rh_client *client, double west, double south, double east, double north);
void rh_client_close_map(rh_client *client);

// They last until the next call of this or of rh_client_update.
const rh_map_train *rh_client_map_trains(rh_client *client, uint32_t *count);

// False when the player has no seat. A control that a command moves shows at once, and goes back if
// the server refuses.
bool rh_client_cab(const rh_client *client, rh_cab *cab);

#define RH_WALK_MAX_MPS 5.0

// Walks the player over whatever they stand on, and turns them, by the axes of the last frame. Call
// it for every frame: it sends a `walk` command, with no reply, only when there is news. It does
// nothing until a command such as `appear` or `board` has put the player on foot.
void rh_client_walk(rh_client *client, double east_mps, double north_mps, double heading_deg);

// What lies ahead of the player's train, as the JSON that `show` gives for it, or NULL. The first
// call asks the server to send it four times a second. It lasts until rh_client_update.
const char *rh_client_ahead(rh_client *client);

// The world as it should be drawn now, a little in the past, or NULL before the first snapshots.
// It lasts until the next call of this or of rh_client_update. Its time never runs backwards,
// unless the server has started afresh or an admin has rolled the world back.
const rh_frame *rh_client_frame(rh_client *client);

// NULL if the frame does not have that train, or if either argument is NULL.
const rh_train *rh_frame_find_train(const rh_frame *frame, const char *id);

// The newest world time that the server has reported.
double rh_client_server_time_s(const rh_client *client);

// Asks a server for its name, world, players and trains without joining it. Writes JSON and returns
// true, or writes why it failed.
bool rh_server_status(const char *server, char *text, uint32_t text_size);

#ifdef __cplusplus
}
#endif

#endif
