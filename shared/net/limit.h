// Rate limits: token buckets, alone and by address.
#pragma once

#include "net/address.h"

typedef struct {
    double per_s;
    double burst;
} Rate;

// A zeroed bucket is full.
typedef struct {
    double spent;
    double at_s;
} Bucket;

// Whether one more is allowed now.
bool bucket_has_room(Bucket *bucket, Rate rate, double now_s);

// The same, and counts it if so.
bool bucket_take(Bucket *bucket, Rate rate, double now_s);

// Of fixed size, so that a flood of addresses costs no memory: those that collide share a bucket.
typedef struct {
    uint64_t salt; // secret, so that nobody can choose to collide
    Bucket buckets[4096];
} AddressBuckets;

Bucket *address_bucket(AddressBuckets *buckets, NetHost host);
