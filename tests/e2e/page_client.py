"""A client that follows proto/PROTOCOL.md and shares no code with the C one."""

import copy
import ctypes
import ctypes.util
import hashlib
import hmac
import json
import os
import select
import ssl
import struct
import time

import enet
import msgpack
import websocket
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.extras.dh.dangerous.dh_nogen import NoGenDH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

CONTROL, STATE, BULK = range(3)
(HELLO, CLOSE, HANDSHAKE, TERMS, JOIN, WELCOME, FETCH, WORLD, INTEREST, SNAPSHOT, REPORT, COMMAND,
 NOTES, MAP, BYE) = range(15)
TRAIN, DISTRICT, CAB = range(3)
PATIENCE_S = 60


class Closed(Exception):
    """The server's reason, or "disconnected"."""


def password_key(password, server_key):
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    key = ctypes.create_string_buffer(32)
    wide, argon2id = ctypes.c_ulonglong, 2
    failed = sodium.sodium_init() < 0 or sodium.crypto_pwhash(
        key, wide(32), password, wide(len(password)), hashlib.sha256(server_key).digest()[:16],
        wide(2), ctypes.c_size_t(19456 * 1024), argon2id)
    assert not failed
    return key.raw


def decompress(frame):
    zstd = ctypes.CDLL(ctypes.util.find_library("zstd"))
    size = zstd.ZSTD_getFrameContentSize(frame, ctypes.c_size_t(len(frame)))
    plain = ctypes.create_string_buffer(size)
    written = zstd.ZSTD_decompress(plain, ctypes.c_size_t(size), frame, ctypes.c_size_t(len(frame)))
    assert written == size
    return plain.raw


class Channel:
    """One end of the handshake, and then of the sealed packets."""

    def __init__(self, initiator, static, ephemeral):
        self.initiator = initiator
        self.noise = HandshakeState(SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()),
                                    NoGenDH(X25519DH(), PrivateKey(ephemeral)))
        self.noise.initialize(XXHandshakePattern(), initiator, b"railhead 1",
                              s=X25519DH().generate_keypair(PrivateKey(static)))
        self.sent = [0, 0, 0]

    def _note_keys(self, pair):
        if pair:
            first, second = (ChaCha20Poly1305(state._key) for state in pair)
            self.sending, self.receiving = (first, second) if self.initiator else (second, first)
            self.hash = self.noise.symmetricstate.get_handshake_hash()

    def write(self, payload=b""):
        message = bytearray()
        self._note_keys(self.noise.write_message(payload, message))
        return bytes(message)

    def read(self, message):
        payload = bytearray()
        self._note_keys(self.noise.read_message(message, payload))
        return bytes(payload)

    def proof(self, password):
        return hmac.digest(password_key(password, self.noise.rs.data), self.hash, "sha256")

    def seal(self, channel, message):
        nonce = struct.pack("<III", 0, self.sent[channel], channel)
        self.sent[channel] += 1
        return nonce[4:8] + self.sending.encrypt(nonce, msgpack.packb(message), None)

    def open(self, channel, packet):
        nonce = bytes(4) + packet[:4] + struct.pack("<I", channel)
        return msgpack.unpackb(self.receiving.decrypt(nonce, packet[4:], None))


class Bits:
    def __init__(self, body):
        self.bits = iter("".join(f"{byte:08b}" for byte in body))

    def flag(self):
        return next(self.bits) == "1"

    def take(self, width, value=0):
        for _ in range(width):
            value = 2 * value + self.flag()
        return value

    def u(self, order):
        zeros = 0
        while not self.flag():
            zeros += 1
        return self.take(zeros + order, 1) - 2 ** order

    def s(self, order):
        code = self.u(order)
        return (code + 1) // 2 if code % 2 else -(code // 2)

    def name(self):
        return bytes(self.take(8) for _ in range(self.take(6))).decode()


def div(a, b):
    return (a + b // 2) // b


def read_damage(bits, train):
    train["damage"] = [bits.take(8) if bits.flag() else old for old in train["damage"]]


def read_legs(bits, old):
    count, shift = (len(old) or 1) + bits.s(0), bits.s(0)
    return [old[i - shift] if 0 <= i - shift < len(old) else bits.u(8) for i in range(count)]


def read_signs(bits):
    return {"horn": bits.flag(), "backward": bits.flag(), "power": bits.take(3),
            "braking": bits.take(2)}


def whole_train(bits):
    count = bits.u(0) + 1
    train = {"id": bits.name(), "driver": bits.name(), "vehicles": [], "damage": [0] * count}
    number, stock, flipped = 0, 0, False
    for _ in range(count):
        number += 1
        if bits.flag():
            number, stock, flipped = number + bits.s(0), bits.u(4), bits.flag()
        train["vehicles"].append((number, stock, flipped))
    if bits.flag():
        read_damage(bits, train)
    train.update(legs=read_legs(bits, []), signs=read_signs(bits), generation=bits.u(0),
                 revision=bits.u(0), acceleration=bits.s(0), speed=bits.s(0), travel=bits.s(14),
                 front=bits.s(14), odometer=bits.s(14), gaps=[])
    gap = 0
    for _ in range(count - 1):
        gap += bits.s(0)
        train["gaps"].append(gap)
    return train


def changed_train(bits, old, tick):
    train, ticks = copy.deepcopy(old), tick - old["tick"]
    driver, damage, legs, front, odometer, signs = (
        [bits.flag() for _ in range(6)] if bits.flag() else [False] * 6)
    if driver:
        train["driver"] = bits.name()
    if damage:
        read_damage(bits, train)
    if legs:
        train["legs"] = read_legs(bits, old["legs"])
    if signs:
        train["signs"] = read_signs(bits)
    train["acceleration"] += bits.s(0)
    train["speed"] += div(train["acceleration"] * ticks, 12) + bits.s(0)
    moved = div((old["speed"] + train["speed"]) * ticks, 24) + bits.s(0)
    train["travel"] += moved
    train["front"] = bits.s(14) if front else old["front"] + moved
    train["odometer"] += abs(moved) + (bits.s(0) if odometer else 0)
    if bits.flag():
        first = bits.u(2)
        for index in range(first, first + bits.u(1) + 1):
            train["gaps"][index] += bits.s(0)
    return train


def read_item(bits, kind, old, tick):
    if kind == TRAIN:
        return {**(changed_train(bits, old, tick) if old else whole_train(bits)), "tick": tick}
    if kind >= CAB:
        name, values = old or (bits.name(), [0] * bits.u(3))
        return name, [value + bits.s(0) for value in values]
    values, key = dict(old or {}), -1
    for _ in range(bits.u(0)):
        key += 1 + bits.u(4)
        values[key] = bits.u(1)
    return {key: value for key, value in values.items() if value}


def read_scene(body, tick, baseline):
    """A scene is a dict of items by (kind, number)."""
    bits, scene, left = Bits(body), {}, sorted(baseline)
    bits.flag()
    while left:
        step = 1 if (changed := bits.flag()) else bits.u(0)
        kept = step - 1 if step else len(left)
        for key in left[:kept]:
            item = scene[key] = baseline[key]
            if key[0] == TRAIN and item["speed"] == item["acceleration"] == 0:
                scene[key] = {**item, "tick": tick}
        if step and (changed or bits.flag()):
            scene[left[kept]] = read_item(bits, left[kept][0], baseline[left[kept]], tick)
        left = left[kept + 1:]
    while kind := bits.u(0):
        number = bits.u(4)
        scene[kind - 1, number] = read_item(bits, kind - 1, None, tick)
    return scene


class EnetLine:
    def __init__(self, port):
        self.host = enet.Host(None, 1, 3, 0, 0)
        self.peer = self.host.connect(enet.Address(b"127.0.0.1", port), 3)
        assert self.host.service(1000 * PATIENCE_S).type == enet.EVENT_TYPE_CONNECT

    def send(self, channel, packet):
        flag = enet.PACKET_FLAG_UNSEQUENCED if channel == STATE else enet.PACKET_FLAG_RELIABLE
        self.peer.send(channel, enet.Packet(packet, flag))
        self.host.flush()

    def receive(self):
        """A channel and a packet, or None after a moment."""
        event = self.host.service(20)
        if event.type == enet.EVENT_TYPE_DISCONNECT:
            raise Closed("disconnected")
        if event.type == enet.EVENT_TYPE_RECEIVE:
            return event.channelID, event.packet.data
        return None


class WebLine:
    """The options are those of websocket.create_connection, which answers pings by itself."""

    def __init__(self, url, **options):
        options.setdefault("suppress_origin", "origin" not in options)
        self.websocket = websocket.create_connection(url, PATIENCE_S, http_no_proxy=["*"], **options)

    def send(self, channel, packet):
        self.websocket.send_binary(bytes([channel]) + packet)

    def receive(self):
        stream = self.websocket.sock
        decrypted = isinstance(stream, ssl.SSLSocket) and stream.pending()
        if not decrypted and not select.select([stream], [], [], 0.02)[0]:
            return None
        opcode, data = self.websocket.recv_data(control_frame=True)
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise Closed("disconnected")
        return (data[0], data[1:]) if opcode == websocket.ABNF.OPCODE_BINARY else None


class Client:
    """Joins at once, or raises Closed. `line` is a WebLine or ENet's port. `scenes` has every scene
    that it has decoded, by tick."""

    def __init__(self, line, name, password=None, version=1):
        self.line = EnetLine(line) if isinstance(line, int) else line
        self.channel = Channel(True, os.urandom(32), os.urandom(32))
        self.name, self.password = name, password
        self.sealed, self.welcome, self.packed, self.world = False, None, b"", None
        self.scenes, self.stream, self.received = {}, b"", 0
        self.commands, self.replies, self.seat = 0, [], ""
        self.send(CONTROL, HELLO, version, self.channel.write())
        self.run_until(lambda: self.scenes)

    def send(self, channel, *message):
        data = self.channel.seal(channel, message) if self.sealed else msgpack.packb(message)
        self.line.send(channel, data)

    def run_until(self, condition):
        deadline, report_due = time.monotonic() + PATIENCE_S, 0
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            if received := self.line.receive():
                self.handle(*(self.channel.open(*received) if self.sealed
                              else msgpack.unpackb(received[1])))
            if self.welcome and time.monotonic() > report_due:
                self.send(STATE, REPORT, max(self.scenes, default=0), self.received)
                report_due = time.monotonic() + 0.04

    def handle(self, kind, *fields):
        if kind == CLOSE:
            raise Closed(fields[1])
        if kind == HANDSHAKE:
            self.terms = msgpack.unpackb(self.channel.read(fields[0]))
            self.send(CONTROL, HANDSHAKE, self.channel.write())
            self.sealed = True
            proof = self.channel.proof(self.password) if self.password else b""
            self.send(CONTROL, JOIN, self.name, False, os.urandom(16), 0, proof, b"")
        elif kind == WELCOME:
            self.welcome = fields
            self.send(CONTROL, FETCH, 0)
        elif kind == WORLD:
            self.take_world(fields[0])
        elif kind == SNAPSHOT:
            tick, age, body = fields[:3]
            self.scenes[tick] = read_scene(body, tick, self.scenes[tick - age] if age else {})
        elif kind == NOTES:
            self.take_notes(*fields[:2])

    def take_world(self, chunk):
        self.packed += chunk
        if len(self.packed) == self.welcome[2]:
            assert hashlib.sha256(self.packed).digest() == self.welcome[3]
            self.world = msgpack.unpackb(decompress(self.packed))
            self.send(CONTROL, INTEREST, "", None, None, False, False)

    def take_notes(self, offset, chunk):
        chunk = chunk[self.received - offset:] if offset <= self.received else b""
        self.stream += chunk
        self.received += len(chunk)
        while len(self.stream) >= (end := 4 + int.from_bytes(self.stream[:4], "little")):
            kind, _, _, text = msgpack.unpackb(self.stream[4:end])[:4]
            self.stream = self.stream[end:]
            if kind == 0:
                self.replies.append(json.loads(text))
            elif kind == 4:
                self.seat = text.decode()

    def ask(self, line):
        self.send(CONTROL, COMMAND, self.commands, line.encode())
        self.commands += 1
        self.run_until(lambda: len(self.replies) == self.commands)
        return self.replies[-1]

    def newest(self):
        return self.scenes[max(self.scenes)]

    def leave(self):
        self.send(CONTROL, BYE)
