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

Bucket *address_bucket(AddressBuckets *buckets, NetHost host) {
    const NetHost subscriber = net_host_subscriber(host);
    const uint64_t hash = hash_bytes(buckets->salt, subscriber.bytes, sizeof subscriber.bytes);
    return &buckets->buckets[hash % COUNT_OF(buckets->buckets)];
}
