#include "fuzz/puppet.h"

#include "fuzz/fixtures.h"
#include "support/party.h"

#define MARK_SIZE ((uint32_t)sizeof PACKET_MARK - 1)
#define TICKS_MAX 300
#define USUAL_TICKS 3

static volatile double sum; // of what is read only for the sanitizers to see

static void add_packet(Bytes *input, Channel channel, const Bytes *packet) {
    ARRAY_PUSH(input, (uint8_t)(channel + CHANNEL_COUNT * USUAL_TICKS));
    ARRAY_APPEND(input, packet->items, packet->count);
    ARRAY_APPEND(input, PACKET_MARK, MARK_SIZE);
}

void input_add_message(Bytes *input, const Message *message) {
    Bytes packet = {0};
    message_encode(message, &packet);
    add_packet(input, CHANNEL_CONTROL, &packet);
    ARRAY_FREE(&packet);
}

static void hear(Puppet *puppet, const NetEvent *event) {
    puppet->peer = event->peer;
    puppet->dropped |= event->kind == NET_LOST;
    if (event->kind != NET_RECEIVED) {
        return;
    }
    puppet->heard.count = 0;
    if (puppet->sealed) {
        seal_open(&puppet->seal, event->channel, event->bytes, event->size, &puppet->heard);
    } else {
        ARRAY_APPEND(&puppet->heard, event->bytes, event->size);
    }
    if (puppet->transcript != NULL) {
        add_packet(puppet->transcript, event->channel, &puppet->heard);
    }
}

// Reads all that a program would, so that the sanitizers see any of it that is unsound.
static void use_client(rh_client *client) {
    rh_client_update(client, 0);
    for (rh_message message; rh_client_take_message(client, &message);) {
        sum += (double)strlen(message.json);
    }
    const rh_frame *frame = rh_client_frame(client);
    for (uint32_t t = 0; frame != NULL && t < frame->train_count; t++) {
        const rh_train *train = &frame->trains[t];
        for (uint32_t v = 0; v < train->vehicle_count; v++) {
            const rh_vehicle *vehicle = &train->vehicles[v];
            REQUIRE(isfinite(vehicle->body.x + vehicle->body.y + vehicle->body.heading_deg),
                    "no server may make a client draw at no place");
            sum += (double)(strlen(train->id) + strlen(vehicle->stock));
        }
    }
    uint32_t count = 0;
    const rh_map_train *map = rh_client_map_trains(client, &count);
    for (uint32_t i = 0; i < count; i++) {
        sum += (double)strlen(map[i].id);
    }
    rh_cab cab;
    sum += rh_client_cab(client, &cab) + (rh_client_ahead(client) != NULL);
}

void puppet_pass_ticks(Puppet *puppet, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks && !puppet->dropped; i++) {
        puppet->now_s += TICK_S;
        if (puppet->client != NULL) {
            use_client(puppet->client);
        } else {
            core_tick(puppet->core, puppet->now_s);
        }
        for (NetEvent event; puppet->transport->methods->poll(puppet->transport, &event);) {
            hear(puppet, &event);
        }
    }
}

static void send_packet(Puppet *puppet, Channel channel, const uint8_t *bytes, uint32_t size) {
    Bytes sealed = {0};
    if (puppet->sealed && seal_close(&puppet->seal, channel, bytes, size, &sealed)) {
        bytes = sealed.items;
        size = sealed.count;
    }
    const bool is_bulk = channel == CHANNEL_BULK && puppet->client != NULL;
    if (!puppet->dropped && size > 0 && size <= (is_bulk ? NET_BULK_PACKET_MAX : NET_PACKET_MAX)) {
        puppet->transport->methods->send(puppet->transport, puppet->peer, channel, bytes, size);
    }
    ARRAY_FREE(&sealed);
}

void puppet_say(Puppet *puppet, const Message *message) {
    Bytes packet = {0};
    message_encode(message, &packet);
    send_packet(puppet, CHANNEL_CONTROL, packet.items, packet.count);
    ARRAY_FREE(&packet);
}

bool puppet_perform(Puppet *puppet, const uint8_t *bytes, uint32_t size) {
    uint32_t ticks = 0;
    for (uint32_t start = 0; start < size && ticks < TICKS_MAX && !puppet->dropped;) {
        uint32_t end = start + 1;
        while (end < size &&
               (size - end < MARK_SIZE || memcmp(bytes + end, PACKET_MARK, MARK_SIZE) != 0)) {
            end++;
        }
        const uint32_t pause = bytes[start] / CHANNEL_COUNT % 8;
        send_packet(puppet, bytes[start] % CHANNEL_COUNT, bytes + start + 1, end - start - 1);
        puppet_pass_ticks(puppet, pause);
        ticks += pause;
        start = end + MARK_SIZE;
    }
    puppet_pass_ticks(puppet, USUAL_TICKS);
    return !puppet->dropped;
}

static const Identity *puppet_identity(void) {
    static Identity identity;
    if (identity.secret.bytes[0] == 0) {
        identity = identity_from_secret(&(Key){{8, 2, 3}});
    }
    return &identity;
}

static Puppet *puppet_create(bool initiator) {
    Puppet *puppet = NEW(Puppet, 1);
    puppet->now_s = 1000;
    puppet->net = fake_net_create(1, &puppet->now_s);
    puppet->noise = noise_begin(initiator, PROTOCOL_PROLOGUE, puppet_identity(), puppet_identity());
    return puppet;
}

Puppet *puppet_facing_server(void) {
    Puppet *puppet = puppet_create(true);
    CoreConfig config = party_config();
    config.default_role = ROLE_ADMIN;
    Error error;
    puppet->sim = fixture_sim(FIXTURE_LOOP);
    puppet->server_transport = fake_net_server(puppet->net);
    puppet->core = core_create(&config, puppet->sim, puppet->server_transport, &error);
    REQUIRE(puppet->core != NULL, error.message);
    puppet->transport = fake_net_client(puppet->net, &puppet->line, 0x0A000001);
    puppet->peer = puppet->transport->methods->connect(puppet->transport);
    puppet_pass_ticks(puppet, 1);
    return puppet;
}

static double read_clock(const void *puppet) {
    return ((const Puppet *)puppet)->now_s;
}

Puppet *puppet_facing_client(void) {
    Puppet *puppet = puppet_create(false);
    puppet->transport = fake_net_server(puppet->net);
    puppet->client = client_create(
        &(ClientSetup){.transport = fake_net_client(puppet->net, &puppet->line, 0x0A000001),
                       .clock = {read_clock, puppet},
                       .server = "puppet:27600",
                       .identity = *puppet_identity(),
                       .name = "ada"});
    puppet_pass_ticks(puppet, USUAL_TICKS);
    return puppet;
}

void puppet_free(Puppet *puppet) {
    rh_client_close(puppet->client);
    if (puppet->sim != NULL) {
        sim_check(puppet->sim);
    }
    core_free(puppet->core);
    sim_free(puppet->sim);
    transport_free(puppet->server_transport);
    transport_free(puppet->transport);
    fake_net_free(puppet->net);
    ARRAY_FREE(&puppet->heard);
    free(puppet);
}

// Takes the other end's turn in the handshake from what was last heard.
static bool read_noise(Puppet *puppet) {
    Message message;
    Error error;
    if (!message_decode(puppet->heard.items, puppet->heard.count, &message, &error)) {
        return false;
    }
    const WireSpan noise = message.kind == MESSAGE_HELLO ? message.hello.noise : message.handshake;
    Bytes payload = {0};
    const bool sound = noise_read(&puppet->noise, noise.items, noise.count, &payload);
    ARRAY_FREE(&payload);
    return sound;
}

static void write_noise(Puppet *puppet, MessageKind kind, WireSpan payload) {
    Bytes noise = {0};
    REQUIRE(noise_write(&puppet->noise, payload.items, payload.count, &noise), "take turns");
    const Message hello = {.kind = kind, .hello = {PROTOCOL_VERSION, span_of_bytes(&noise)}};
    const Message handshake = {.kind = kind, .handshake = span_of_bytes(&noise)};
    puppet_say(puppet, kind == MESSAGE_HELLO ? &hello : &handshake);
    ARRAY_FREE(&noise);
}

static void begin_sealing(Puppet *puppet) {
    puppet->seal = noise_finish(&puppet->noise);
    puppet->sealed = true;
}

void puppet_say_hello(Puppet *puppet) {
    write_noise(puppet, MESSAGE_HELLO, span_of_text(""));
    puppet_pass_ticks(puppet, 1);
}

void puppet_finish_handshake(Puppet *puppet) {
    REQUIRE(read_noise(puppet), "the server should have answered the hello");
    write_noise(puppet, MESSAGE_HANDSHAKE, span_of_text(""));
    begin_sealing(puppet);
}

// The client sends its last turn and its request to join together.
void puppet_answer_hello(Puppet *puppet, WireSpan terms) {
    REQUIRE(read_noise(puppet), "the client should have said hello");
    write_noise(puppet, MESSAGE_HANDSHAKE, terms);
    use_client(puppet->client);
    for (NetEvent event; puppet->transport->methods->poll(puppet->transport, &event);) {
        hear(puppet, &event);
        if (!puppet->sealed && event.kind == NET_RECEIVED && read_noise(puppet)) {
            begin_sealing(puppet);
        }
    }
}
