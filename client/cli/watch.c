#include "cli/link.h"
#include "proto/forms.h"

// How long the first frame waits for the followed train, which may have been removed meanwhile.
#define FOLLOW_PATIENCE_S 5.0

static json_t *train_json(const rh_train *train) {
    json_t *vehicles = json_array();
    for (uint32_t i = 0; i < train->vehicle_count; i++) {
        const rh_vehicle *vehicle = &train->vehicles[i];
        const VehicleForm form = {
            .id = vehicle->id,
            .stock = vehicle->stock,
            .centre = {vehicle->body.x, vehicle->body.y, vehicle->body.z},
            .heading_deg = vehicle->body.heading_deg,
            .length_m = vehicle->length_m,
            .speed_mps = vehicle->speed_mps,
            .damage = vehicle->damage,
            .dents = (const Dents *)vehicle->dents,
        };
        json_array_append_new(vehicles, form_vehicle(&form));
    }
    const TrainForm form = {train->id, train->driver, train->speed_mps, train->odometer_m};
    return form_train(&form, vehicles);
}

static void print_json(const rh_frame *frame) {
    json_t *trains = json_array();
    for (uint32_t i = 0; i < frame->train_count; i++) {
        json_array_append_new(trains, train_json(&frame->trains[i]));
    }
    json_t *form = form_frame(frame->time_s, trains);
    for (uint32_t i = 0; i < frame->person_count; i++) {
        const rh_person *person = &frame->people[i];
        const PersonForm shown = {person->name,
                                  {person->x, person->y, person->z},
                                  person->heading_deg,
                                  person->on,
                                  person->footing == RH_IN_AIR};
        json_array_append_new(json_object_get(form, "people"), form_person(&shown));
    }
    form_print(stdout, form);
    json_decref(form);
}

static void print_text(const rh_frame *frame) {
    if (frame->train_count == 0) {
        printf("%9.2f s  no train in view\n", frame->time_s);
    }
    for (uint32_t i = 0; i < frame->train_count; i++) {
        const rh_train *train = &frame->trains[i];
        const rh_pose *front = &train->vehicles[0].body;
        printf("%9.2f s  %-10s %6.1f km/h  at %9.1f, %9.1f  %3u vehicles  %s\n", frame->time_s,
               train->id, train->speed_mps * KMH_PER_MPS, front->x, front->y, train->vehicle_count,
               train->driver != NULL ? train->driver : "no driver");
    }
    for (uint32_t i = 0; i < frame->person_count; i++) {
        const rh_person *person = &frame->people[i];
        printf("%9.2f s  %-10s %-11s  at %9.1f, %9.1f\n", frame->time_s, person->name,
               person->on != 0 ? "aboard" : "on foot", person->x, person->y);
    }
}

// So that a wrong name is an error and not an empty view.
static bool train_exists(rh_client *client, const char *train) {
    char *line = text_format("show %s", quote(train).text);
    json_t *reply = cli_ask(client, line);
    const bool found = field_flag(reply, "ok");
    if (!found && reply != NULL) {
        cli_complain("%s", field_text(reply, "message"));
    }
    json_decref(reply);
    free(line);
    return found;
}

static bool await_first_frame(rh_client *client, const char *train) {
    const double give_up_s = cli_now_s() + FOLLOW_PATIENCE_S;
    while (cli_serve(client, 10)) {
        const rh_frame *frame = rh_client_frame(client);
        if (frame != NULL && (train == NULL || rh_frame_find_train(frame, train) != NULL ||
                              cli_now_s() > give_up_s)) {
            return true;
        }
    }
    return false;
}

static bool print_frames(rh_client *client, const CliOptions *options) {
    const double start_s = cli_now_s();
    double due_s = 0;
    for (;;) {
        const double elapsed_s = cli_now_s() - start_s;
        if (elapsed_s >= due_s) {
            const rh_frame *frame = rh_client_frame(client);
            if (frame != NULL) {
                (options->json ? print_json : print_text)(frame);
            }
            // Frames that were missed are skipped: printed late, they would all be the same.
            due_s = (floor(elapsed_s * options->rate_hz) + 1) / options->rate_hz;
        }
        if (elapsed_s >= options->duration_s) {
            return true;
        }
        for (rh_message message; rh_client_take_message(client, &message);) {
            cli_heed(&message);
        }
        const double idle_s = MINIMUM(due_s, options->duration_s) - elapsed_s;
        if (!cli_serve(client, (uint32_t)CLAMP(idle_s * 1000, 1, 20))) {
            return false;
        }
    }
}

CliExit cli_watch(const CliOptions *options) {
    rh_client *client = cli_join(options);
    if (client == NULL) {
        return CLI_FAILURE;
    }
    const bool finished = (options->follow == NULL || train_exists(client, options->follow)) &&
                          await_first_frame(client, options->follow) &&
                          print_frames(client, options);
    rh_client_close(client);
    return finished || cli_should_stop() ? CLI_SUCCESS : CLI_FAILURE;
}
