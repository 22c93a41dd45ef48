// What physics keeps about a train from one step to the next, beside its vehicles' columns.
#pragma once

#include "base/base.h"

// The one list of fields, from which saves come too. Every tick reads only the first eight bytes.
#define MOTION_FIELDS(FIELD)                                                                       \
    FIELD(bool, asleep)         /* at rest and held, so passed over until something changes */     \
    FIELD(bool, prepared)       /* its forces and surroundings are those of the present consist */ \
    FIELD(bool, couplings_busy) /* one is strained, or longer than its stock has it */             \
    FIELD(uint8_t, idle_turns)  /* for which the controls may be left as they are */               \
    FIELD(float, body_mps)      /* the speed of a distant train */                                 \
    FIELD(bool, distant)        /* far from every player, and moved as a single body */            \
    FIELD(bool, rolling)        /* nothing can stop soon, so drive_n has the hold in it */         \
    FIELD(float, body_end_mps)  /* its speed by the next turn; body_mps is the mean until then */  \
    FIELD(uint8_t, company_turns) /* for which it counts as near enough to touch */                \
    FIELD(bool, parted)           /* a coupler has snapped, and the train has not yet stopped */   \
    FIELD(bool, overridden)       /* the goal is train protection's */                             \
    FIELD(float, goal_mps)                                                                         \
    FIELD(float, goal_s)           /* the time left to reach it */                                 \
    FIELD(double, alignment_low_m) /* the range of travel for which slope and bend hold */         \
    FIELD(double, alignment_high_m)                                                                \
    FIELD(float, sharpest_per_m) /* the greatest bend under the train */                           \
    /* The realistic model: */                                                                     \
    FIELD(float, power)         /* the share of tractive effort given, negative backwards */       \
    FIELD(float, dynamic_brake) /* the share given */                                              \
    FIELD(float, loco_brake)                                                                       \
    FIELD(float, pipe)           /* what is asked of the brake pipe at its source */               \
    FIELD(uint32_t, pipe_source) /* the vehicle at which it has parted */                          \
    FIELD(bool, brakes_moving)   /* some cylinder has yet to match that */                         \
    /* The arcade model: */                                                                        \
    FIELD(float, engine_mps2)                                                                      \
    FIELD(uint32_t, review_ticks)  /* until the engine force is worked out again */                \
    FIELD(uint32_t, slowing_ticks) /* since the locomotive began to brake */                       \
    FIELD(float, slowing_mps2)                                                                     \
    FIELD(uint32_t, detached_ticks) /* since the train lost its last locomotive */                 \
    FIELD(int32_t, starting)        /* the direction of a start-up in progress, or 0 */            \
    FIELD(uint32_t, started)        /* how many vehicles the locomotive has drawn away */

#define MOTION_FIELD_MEMBER(Type, name) Type name;

typedef struct {
    MOTION_FIELDS(MOTION_FIELD_MEMBER)
} Motion;
