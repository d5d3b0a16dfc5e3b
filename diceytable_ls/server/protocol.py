"""pygls, with its own copy of the documents switched off and no request left unanswered."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, EnumType
from functools import cache
from typing import Any, NamedTuple

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import (
    FeatureRequestError,
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, default_converter

from diceytable_ls import __version__

logger = logging.getLogger(__name__)
# pygls corrupts its copy at U+2028, and takes half a second for an edit on a long line.
_SYNC_METHODS = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)


class _Protocol(LanguageServerProtocol):
    """pygls's protocol, without its own copy of the documents."""

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        for method in _SYNC_METHODS:
            del self.fm.builtin_features[method]


class _Writer(NamedTuple):
    """What pygls writes its messages to."""

    write: Callable[[bytes], None]

    def close(self) -> None:
        """The transport owns the stream."""


@cache
def _lenient_converter() -> Converter:
    """A converter that lets pass the enum values of a newer client, which lsprotocol has not heard of."""

    def member_or_raw(value: object, enum: type[Enum]) -> object:
        try:
            return enum(value)
        except ValueError:
            return value

    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    # One by one, since the hooks for int and str, which these enums extend, would beat a general one.
    for enum in vars(types).values():
        if isinstance(enum, EnumType):
            converter.register_structure_hook(enum, member_or_raw)
    return converter


def _is_a_fault(record: logging.LogRecord) -> bool:
    """Whether a log record tells of a real failure.

    pygls logs a refusal, such as of a rename, with a traceback as if it were a crash.
    """
    return not (record.exc_info and type(record.exc_info[1]) is JsonRpcException)


def refusal(reason: str) -> JsonRpcException:
    """The error for a handler to raise, when a request is well formed and cannot be granted."""
    return JsonRpcException(reason, types.LSPErrorCodes.RequestFailed.value)


def markup_content(text: str, is_markdown: bool) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText, text)


def text_parameter(params: object, name: str) -> str:
    """A string parameter of one of our own requests, whose parameters nothing else checks.

    Annotate the handler's parameter as Any: to one that is `object`, pygls passes the server.
    """
    value = getattr(params, name, None)
    if not isinstance(value, str):
        raise JsonRpcInvalidParams(f"The parameters need a {name}.")
    return value


class Connection(LanguageServer):
    """The link to the editor. It takes one message at a time, and answers every request."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        super().__init__("diceytable-ls", __version__, protocol_cls=_Protocol, converter_factory=_lenient_converter)
        self.protocol.set_writer(_Writer(send), include_headers=False)
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_fault)
        self._send = send
        self._is_initialized = self.is_shutting_down = False
        # Set once the client has said `exit`.
        self.exit_status: int | None = None

    def receive(self, body: bytes) -> None:
        try:
            message = json.loads(body)
        except (ValueError, RecursionError):
            self._refuse({"id": None}, JsonRpcParseError("The message is not JSON."))
            return
        if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
            its_id = message.get("id") if isinstance(message, dict) else None
            self._refuse({"id": its_id}, JsonRpcInvalidRequest("The message is not a JSON-RPC 2.0 object."))
        elif "method" in message:
            self._receive_call(message)
        else:
            self._receive_answer(message)

    def _receive_call(self, message: dict[str, Any]) -> None:
        method = message["method"]
        if not isinstance(method, str):
            self._refuse(message, JsonRpcInvalidRequest("The method must be a string."))
        elif method == types.INITIALIZE and self._is_initialized:
            self._refuse(message, JsonRpcInvalidRequest("The server is initialized already."))
        elif method == types.EXIT:
            self.exit_status = 0 if self.is_shutting_down else 1
        elif self.is_shutting_down:
            self._refuse(message, JsonRpcInvalidRequest("The server is shutting down."))
        elif not self._is_initialized and method != types.INITIALIZE:
            code = types.ErrorCodes.ServerNotInitialized.value
            self._refuse(message, JsonRpcException("The first request must be initialize.", code))
        else:
            try:
                call = self.protocol.structure_message({"params": None} | message)
            except JsonRpcException:
                self._refuse(message, JsonRpcInvalidParams(f"The parameters of {method} are not valid."))
            else:
                self._is_initialized, self.is_shutting_down = True, method == types.SHUTDOWN
                if method == types.TEXT_DOCUMENT_DID_CHANGE and "id" not in message:
                    # pygls would make a UUID and a future for it, which takes a tenth of the time of a key press.
                    self.protocol.fm.features[method](call.params)
                else:
                    self.protocol.handle_message(call)

    def _receive_answer(self, message: dict[str, Any]) -> None:
        # pygls logs one that it cannot read.
        with suppress(JsonRpcException):
            self.protocol.handle_message(self.protocol.structure_message(message))

    def _refuse(self, message: dict[str, Any], error: JsonRpcException) -> None:
        """Answers a request with an error. A notification, which has no id, gets no answer."""
        if "id" in message:
            details = {"code": error.code, "message": error.message}
            self._send(json.dumps({"jsonrpc": "2.0", "id": message["id"], "error": details}).encode())

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Logs an error. By default pygls shows a popup, on every keystroke."""
        # pygls has logged a request's error itself, and answered with it.
        if source is not FeatureRequestError:
            logger.error("%s", error, exc_info=error)

    def tell(self, message: str) -> None:
        # VS Code makes a link of [text](target) in a notification.
        text = message.replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(type=types.MessageType.Warning, message=text))
