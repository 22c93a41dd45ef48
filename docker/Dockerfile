# The headless server, its page and its command-line client. From the project's root:
#   docker build -f docker/Dockerfile -t railhead .
#   docker run -d --name railhead -p 27600:27600 -p 27600:27600/udp -v railhead:/data railhead
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS page
COPY client/page/packages.txt /tmp/
RUN apt-get update && xargs apt-get install -y --no-install-recommends </tmp/packages.txt
WORKDIR /source
COPY . .
RUN client/page/build.sh /page -DRAILHEAD_TESTS=OFF

FROM ${BASE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
        gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libenet-dev libmsgpack-dev \
        libsodium-dev libzstd-dev libxxhash-dev libyaml-dev libjansson-dev libexpat1-dev \
        zlib1g-dev libbz2-dev libprotobuf-c-dev protobuf-c-compiler libedit-dev \
        libsqlite3-dev libmicrohttpd-dev libwslay-dev nettle-dev libutf8proc-dev \
        libminizip-dev libcsv-dev libgeotiff-dev libtiff-dev libproj-dev libsuitesparse-dev
WORKDIR /source
COPY . .
RUN cmake --preset headless \
    && cmake --build --preset headless --target railhead-server railhead-cli \
    && strip build/headless/bin/*

# ENet has no static library, so this cannot be an empty image.
FROM ${BASE}
RUN apt-get update && apt-get install -y --no-install-recommends \
        libuv1 libenet7 libmsgpackc2 libsodium23 libzstd1 libxxhash0 libyaml-0-2 libjansson4 \
        libexpat1 zlib1g libbz2-1.0 libprotobuf-c1 libedit2 libsqlite3-0 libmicrohttpd12 \
        libwslay1 libnettle8 libutf8proc2 libminizip1 libcsv3 libgeotiff5 libtiff6 \
        libproj25 libcxsparse3 \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home railhead \
    && install -d -o railhead -g railhead /data
COPY --from=build /source/build/headless/bin/ /usr/local/bin/
COPY --from=page /page/ /usr/local/
USER 10001:10001
WORKDIR /data
# railhead-cli is an admin here, and keeps its own files out of the volume.
ENV RAILHEAD_DATA=/data RAILHEAD_HTTP=0.0.0.0:27601 RAILHEAD_IDENTITY=/data/admin.key \
    XDG_CONFIG_HOME=/tmp XDG_CACHE_HOME=/tmp LANG=C.UTF-8
VOLUME /data
EXPOSE 27600/udp 27600/tcp 27601/tcp
# It is the tick that answers a status query.
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m CMD ["railhead-cli", "status"]
ENTRYPOINT ["railhead-server"]
