# The headless server and its command-line client. From the project's root:
#   docker build -f docker/Dockerfile -t railhead .
#   docker run --rm -p 27600:27600/udp -v railhead:/data railhead
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
        gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libenet-dev libmsgpack-dev \
        libsodium-dev libzstd-dev libxxhash-dev libyaml-dev libjansson-dev libexpat1-dev \
        zlib1g-dev libbz2-dev libprotobuf-c-dev protobuf-c-compiler libedit-dev \
        libsqlite3-dev libmicrohttpd-dev
WORKDIR /source
COPY . .
RUN cmake --preset headless && cmake --build --preset headless && strip build/headless/bin/*

# ENet has no static library, so this cannot be an empty image.
FROM ${BASE}
RUN apt-get update && apt-get install -y --no-install-recommends \
        libuv1 libenet7 libmsgpackc2 libsodium23 libzstd1 libxxhash0 libyaml-0-2 libjansson4 \
        libexpat1 zlib1g libbz2-1.0 libprotobuf-c1 libedit2 libsqlite3-0 libmicrohttpd12 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /data railhead
COPY --from=build /source/build/headless/bin/ /usr/local/bin/
USER railhead
ENV RAILHEAD_DATA=/data
VOLUME /data
EXPOSE 27600/udp
ENTRYPOINT ["railhead-server"]
