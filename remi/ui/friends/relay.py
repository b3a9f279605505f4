"""Mailboxes on MQTT brokers. All the brokers are used at once, so any one that both sides reach will do."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from remi.net.messages import HOST_LIMIT
from remi.screen.friends.browser import Run
from remi.ui.friends import sealing
from remi.ui.friends.bridge import Listeners, library, options, spawn, to_bytes

PACKET_LIMIT = HOST_LIMIT + 100  # with the topic and the seal
MOST_UNOPENED = 100


class MqttRelay:
    def __init__(self, addresses: tuple[str, ...], run: Run) -> None:
        self._addresses, self._run = addresses, run
        self._listeners = Listeners(run)
        self._clients: list[Any] = []
        self._boxes: dict[str, tuple[bytes, Callable[[str], None]]] = {}  # by topic
        self._recent: deque[bytes] = deque(maxlen=64)  # each broker brings its own copy of a message
        self._unsent: tuple[str, bytes] | None = None  # the latest that found no broker
        self._sending: set[asyncio.Future[None]] = set()
        self._unopened = 0
        self.closed = False
        self.reconnect()

    @property
    def reachable(self) -> bool:
        return any(client.connected for client in self._clients)

    def listen(self, mailbox: bytes, receive: Callable[[str], None]) -> None:
        topic = sealing.topic_of(mailbox)
        self._boxes[topic] = mailbox, receive
        for client in self._connected():
            client.subscribe(topic)

    def ignore(self, mailbox: bytes) -> None:
        topic = sealing.topic_of(mailbox)
        self._boxes.pop(topic, None)
        for client in self._connected():
            client.unsubscribe(topic)

    def send(self, mailbox: bytes, text: str) -> None:
        if sealing.available() and not self.closed:
            task = spawn(self._send(mailbox, text), self._run)
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    def reconnect(self) -> None:
        """Start afresh: after a change of network, a dead socket can take long to fail."""
        if sealing.available() and not self.closed:
            spawn(self._connect(), self._run)

    def close(self) -> None:
        self.closed = True
        self._boxes.clear()
        spawn(self._finish(), self._run)

    def _connected(self) -> list[Any]:
        return [client for client in self._clients if client.connected]

    async def _connect(self) -> None:
        try:
            mqtt = (await library("mqtt")).default
        except JsException:
            return
        if self.closed:
            return
        self._disconnect()
        for address in self._addresses:
            settings = options(
                clientId=sealing.random_bytes(10).hex(),
                keepalive=10,
                reconnectPeriod=3000,
                reconnectOnConnackError=True,
                connectTimeout=10_000,
                resubscribe=False,
                queueQoSZero=False,
            )
            # The browser refuses some addresses outright, and the other brokers must still be tried.
            with suppress(JsException):
                client = mqtt.connect(address, settings)
                self._clients.append(client)
                self._listeners.add(client, "connect", lambda *_args, client=client: self._greet(client))
                self._listeners.add(client, "packetreceive", self._arrived)

    def _greet(self, client: Any) -> None:
        for topic in self._boxes:
            client.subscribe(topic)
        if self._unsent:
            client.publish(self._unsent[0], to_js(self._unsent[1]))
            self._unsent = None

    async def _send(self, mailbox: bytes, text: str) -> None:
        topic, sealed = sealing.topic_of(mailbox), await sealing.seal(mailbox, text)
        clients = self._connected()
        for client in clients:
            client.publish(topic, to_js(sealed))
        self._unsent = None if clients else (topic, sealed)

    def _arrived(self, packet: Any) -> None:
        wanted = packet.cmd == "publish" and packet.topic in self._boxes
        if wanted and packet.length <= PACKET_LIMIT and self._unopened < MOST_UNOPENED:
            self._unopened += 1
            # Pyodide cannot take the library's own kind of buffer, and a clone holds a plain one.
            spawn(self._open(packet.topic, to_bytes(js.structuredClone(packet).payload)), self._run)

    async def _open(self, topic: str, sealed: bytes) -> None:
        text = await sealing.unseal(self._boxes[topic][0], sealed) if topic in self._boxes else None
        self._unopened -= 1
        nonce = sealed[: sealing.NONCE_SIZE]
        if text is not None and topic in self._boxes and nonce not in self._recent:
            self._recent.append(nonce)
            self._run(lambda: self._boxes[topic][1](text))

    async def _finish(self) -> None:
        """The last words leave before the sockets close."""
        if self._sending:
            await asyncio.wait(self._sending)
        await asyncio.sleep(0.5)
        self._disconnect()

    def _disconnect(self) -> None:
        self._listeners.clear()
        for client in self._clients:
            client.end(True)
        self._clients.clear()
