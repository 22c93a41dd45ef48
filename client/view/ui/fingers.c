#include "view/ui/fingers.h"

#define SPREAD_PER_CLICK 1.3 // as the map zooms, so that it stays under the fingers
#define LEAST_SPAN 8.0

static double span(const Fingers *fingers) {
    return fmax(vec2_distance(fingers->places[0], fingers->places[1]), LEAST_SPAN);
}

double fingers_take_event(Fingers *fingers, const SDL_Event *event, Vec2 size) {
    if (event->type < SDL_FINGERDOWN || event->type > SDL_FINGERMOTION ||
        SDL_GetTouchDeviceType(event->tfinger.touchId) == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE) {
        return 0;
    }
    uint32_t index = 0;
    while (index < fingers->count && fingers->ids[index] != event->tfinger.fingerId) {
        index++;
    }
    if (event->type == SDL_FINGERDOWN && index == fingers->count && index < 2) {
        fingers->ids[fingers->count++] = event->tfinger.fingerId;
        fingers->pinching |= fingers->count == 2;
    }
    if (index == fingers->count) {
        return 0;
    }
    const double before = span(fingers);
    fingers->places[index] = (Vec2){event->tfinger.x * size.x, event->tfinger.y * size.y};
    if (event->type == SDL_FINGERUP) {
        fingers->count--;
        fingers->ids[index] = fingers->ids[fingers->count];
        fingers->places[index] = fingers->places[fingers->count];
        fingers->pinching &= fingers->count > 0;
    }
    return event->type == SDL_FINGERMOTION && fingers->count == 2
               ? log(span(fingers) / before) / log(SPREAD_PER_CLICK)
               : 0;
}
