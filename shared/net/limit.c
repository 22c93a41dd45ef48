#include "net/limit.h"

bool bucket_has_room(Bucket *bucket, Rate rate, double now_s) {
    bucket->spent = fmax(0, bucket->spent - fmax(0, now_s - bucket->at_s) * rate.per_s);
    bucket->at_s = now_s;
    return bucket->spent + 1 <= rate.burst;
}

bool bucket_take(Bucket *bucket, Rate rate, double now_s) {
    const bool allowed = bucket_has_room(bucket, rate, now_s);
    bucket->spent += allowed;
    return allowed;
}

Bucket *address_bucket(AddressBuckets *buckets, uint32_t host) {
    return &buckets->buckets[hash_integer(buckets->salt, host) % COUNT_OF(buckets->buckets)];
}
