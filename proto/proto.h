// What the server and its clients say to each other: commands, messages, snapshots, the world's
// encoding, and the JSON forms that both print. PROTOCOL.md specifies the bytes.
#pragma once

#include "proto/command.h"
#include "proto/forms.h"
#include "proto/message.h"
#include "proto/snapshot.h"
#include "proto/world_codec.h"
#include "proto/world_pack.h"
