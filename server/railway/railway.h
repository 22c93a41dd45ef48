// The railway system manager. Dispatch plans each train's route and asks for it, the interlocking
// grants it, and AI drivers and train protection work the cab. A Railway owns its own state and
// borrows the Fleet. docs/railway.md gives the argument that trains neither collide nor gridlock.
#pragma once

#include "base/archive.h"
#include "railway/interlocking/aspect.h"
#include "train/course.h"
#include "train/train.h"
#include "world/router.h"

typedef struct Railway Railway;

Railway *railway_create(Fleet *fleet);
void railway_free(Railway *railway);

// Takes note of trains that have been placed, removed or moved by hand; parted; or coupled.
void railway_notice_fleet(Railway *railway);
void railway_notice_parting(Railway *railway, TrainId front_id, TrainId rear_id);
void railway_notice_coupling(Railway *railway, TrainId kept_id, TrainId gone_id);

// Appends what happened to `events`. An EVENT_REJOINED is yet to be made true by the caller.
void railway_step(Railway *railway, Events *events);

// Reading needs a new railway, on a fleet that has been read.
void railway_archive(Archive *archive, Railway *railway);

// Says which invariant is broken, such as that every lock has one live owner; or gives NULL.
const char *railway_audit(Railway *railway);

// Whether a train could be put here and be in the way of none that moves. `own` may be null.
bool railway_has_room(Railway *railway, const Trail *trail, TrainId own, Error *error);

// Whether the curves there leave room for such vehicles.
bool railway_takes_stock(const Railway *railway, const Trail *trail, const Consist *consist,
                         Error *error);

// ---- Trains. Each id must be of a live train that the railway has noticed.

// Copies the service, which railway_notice_fleet then plans. Giving many trains theirs first keeps
// each from taking the others for parked.
void railway_set_service(Railway *railway, TrainId train, const Service *service);

// The legs that a timetable's trips take about now, in place of any before. No train then waits
// where one might come against it.
void railway_chart(Railway *railway, const Legs *legs);

// Gives a train a service with a course, and plans it. If it has made calls, it stands at the last.
void railway_set_trip(Railway *railway, TrainId train, const Service *service, const Course *course,
                      uint32_t calls_made);

// Changes only that, and plans nothing. False unless it is empty or has a call for each stop.
bool railway_set_course(Railway *railway, TrainId train, const Course *course);

// Whether a train that has just been placed and given a trip can stay. If not, remove it at once.
bool railway_admit(Railway *railway, TrainId train);

bool railway_is_on_trip(const Railway *railway, TrainId train);
uint32_t railway_calls_made(const Railway *railway, TrainId train);

// Whether it stands at the end of its trip, and is due to go.
bool railway_has_finished(const Railway *railway, TrainId train);

// Sends a train to one station. Its service, if it has one, goes on from there.
bool railway_send(Railway *railway, TrainId train, StationId station, Error *error);

// Sends a player's train to stand with its leading end at a place, from whichever side is nearer.
// That lasts until it is there, shunts, turns back, is sent elsewhere or loses its player.
bool railway_send_to(Railway *railway, TrainId train, RunId run, double offset_m, Error *error);

// Where that is, facing the way that it will come. The leg is null if it is sent to no place.
Cursor railway_destination(const Railway *railway, TrainId train);

// A router that knows of no train, for the caller to free before the railway.
Router *railway_create_router(const Railway *railway);

// A manned train is driven by a player, and only protected by the railway.
void railway_set_manned(Railway *railway, TrainId train, bool manned);
void railway_set_shunting(Railway *railway, TrainId train, bool shunting);
void railway_set_held(Railway *railway, TrainId train, bool held);
bool railway_is_shunting(const Railway *railway, TrainId train);

// Protection's leave to part a train behind its Nth vehicle, and to brake it by hand.
bool railway_may_part(Railway *railway, TrainId id, uint32_t behind, Error *error);
bool railway_may_slow(Railway *railway, TrainId train, Error *error);

// Whether it holds enough track to stop in, as it did when it was last attended to.
bool railway_can_stop(const Railway *railway, TrainId id);

// Whether a train with a service has lost it, and will take it back.
bool railway_is_stray(const Railway *railway, TrainId train);

// A player has moved a control, which the railway then answers in the next step.
void railway_notice_controls(Railway *railway, TrainId train);

// Whether the AI would drive it if no player did.
bool railway_has_service(const Railway *railway, TrainId train);

// A place ahead of a train's leading end. The distance is infinite when there is none.
typedef struct {
    double distance_m;
    double limit_mps;
    SignalId signal;
    StationId station;
    Cursor place; // of a stop
} Landmark;

typedef struct {
    int32_t direction; // of its route: 1 toward its first vehicle, or -1
    double limit_mps;
    double authority_m;
    double gradient;
    bool warning; // protection is about to brake
    Landmark limit;
    Landmark signal;
    Landmark stop;
} Ahead;

Ahead railway_ahead(const Railway *railway, TrainId id);

// How a train's last arrival went.
typedef struct {
    double error_m; // past the platform's end; negative when short of it
    double late_s;
    double roughness_mps2; // the hardest acceleration or braking since the stop before
} Arrival;

Arrival railway_arrival(const Railway *railway, TrainId train);

// The end that leads, also while it stands: 1 for its first vehicle, or -1.
int32_t railway_direction(const Railway *railway, TrainId train);

// Lent until the railway next changes. With no service it has no stops.
const Service *railway_service(const Railway *railway, TrainId train);

// When it is to leave a call, counted over all laps; or 0 if that has no time.
double railway_due_s(const Railway *railway, TrainId train, uint32_t call);

// How far it is behind its timetable; or if it has none, how long its present wait has lasted.
double railway_delay_s(const Railway *railway, TrainId train);

// NAN unless it is at a call.
double railway_departs_in_s(const Railway *railway, TrainId train);

// A wait begins when a train with a service stands, other than at a call or on a dispatcher's
// order, and ends after 100 m of progress.
double railway_longest_wait_s(const Railway *railway);

// Between two steps it only rises: by each leg searched, and by each train when all are looked at.
uint64_t railway_work(const Railway *railway);

// What has been searched within steps for the player who drives a train, since this was last asked.
uint32_t railway_take_work(Railway *railway, TrainId train);

// ---- Switches and signals

// Leads a junction to one of its tracks. A turntable takes a while. `asker` is the train of the
// player who asks, or null: a route that is set for it does not stand in the way, if it can stop.
bool railway_throw(Railway *railway, JunctionId id, RunId run, TrainId asker, Error *error);

// The name of the train or signal that has locked a junction, or NULL.
const char *railway_lock_owner(const Railway *railway, JunctionId junction);

// One Aspect for each of the world's signals.
const uint8_t *railway_aspects(const Railway *railway);
bool railway_is_manual(const Railway *railway, SignalId signal);
void railway_set_manual(Railway *railway, SignalId signal, bool manual);

typedef ARRAY(SignalId) SignalIds;

// Appends the first signal on each way that leads on from one.
void railway_exits(const Railway *railway, SignalId from, SignalIds *exits);

// Sets a route for the next train that comes to `from`.
bool railway_set_route(Railway *railway, SignalId from, SignalId to, Error *error);

// Takes back a dispatcher's route. Any other signal is put to stop, and to manual so that it stays
// so.
bool railway_cancel(Railway *railway, SignalId signal, Error *error);

// Locked track, in the order of travel. It owns its legs, and may be used again.
typedef struct {
    Legs legs;
    double from_m; // along the first
    double to_m;   // along the last
} SetRoute;

// What is locked ahead of a train, which may be no legs at all.
void railway_train_route(const Railway *railway, TrainId train, SetRoute *route);

// The Nth of the dispatchers' routes that no train has taken up. False past the last.
bool railway_hand_route(const Railway *railway, uint32_t index, SetRoute *route);

// One plain sentence each, which the caller frees.
char *railway_explain_train(const Railway *railway, TrainId id);
char *railway_explain_signal(const Railway *railway, SignalId signal);
