#include "view/edit/tools.h"

#include "view/edit/laying.h"
#include "view/edit/placing.h"

Sketch sketch_make(const Workbench *bench, const Game *game, const Aim *aim) {
    Sketch sketch = {.is_risky = bench->tool <= TOOL_DEMOLISH && bench->tool != TOOL_STOPS,
                     .after = *bench};
    if (aim->anchor.kind == ANCHOR_NONE) {
        return sketch;
    }
    switch (bench->tool) {
    case TOOL_TRACK:
        sketch_track(&sketch, game->world->track, aim);
        break;
    case TOOL_SIGNAL:
        sketch_signal(&sketch, game, aim);
        break;
    case TOOL_PLATFORM:
        sketch_platform(&sketch, game, aim);
        break;
    case TOOL_STOPS:
    case TOOL_NAME:
    case TOOL_CLOSE:
        sketch_at_station(&sketch, game, aim);
        break;
    case TOOL_TREES:
    case TOOL_HOUSE:
    case TOOL_FOOTBRIDGE:
    case TOOL_LORRY:
        sketch_scenery(&sketch, game->world->track, aim);
        break;
    case TOOL_DEMOLISH:
        sketch_demolition(&sketch, game, aim);
        break;
    case TOOL_RAISE:
    case TOOL_LOWER:
    case TOOL_LEVEL:
    case TOOL_SMOOTH:
        sketch_stroke(&sketch, aim);
        break;
    default:
        sketch_piece(&sketch, game->world->track, aim);
    }
    return sketch;
}

// A drag is its two clicks. From anywhere but a free end, or a platform's track, it moves the view.
Anchor sketch_grip(const Workbench *bench, const Game *game, const Aim *aim) {
    const bool begins = bench->anchor.kind == ANCHOR_NONE;
    if (bench->tool == TOOL_TRACK && aim->anchor.kind == ANCHOR_END) {
        return begins || strcmp(bench->anchor.name, aim->anchor.name) == 0 ? aim->anchor
                                                                           : (Anchor){0};
    }
    Sketch first = {0};
    if (bench->tool == TOOL_PLATFORM && begins && aim->anchor.kind != ANCHOR_NONE) {
        sketch_platform(&first, game, aim);
    }
    return first.after.anchor;
}
