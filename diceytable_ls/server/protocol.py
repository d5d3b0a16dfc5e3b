"""pygls, with its own copy of the documents switched off and no request left unanswered."""

import logging
from enum import Enum, EnumType
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, default_converter
from pygls.protocol.json_rpc import RPCMessage

from diceytable_ls import __version__

logger = logging.getLogger(__name__)
# pygls corrupts its copy at U+2028, and takes half a second for an edit on a long line.
_SYNC_METHODS = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)


class _Protocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        for method in _SYNC_METHODS:
            del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" not in data or "method" not in data:
            return super().structure_message(data)
        if self._shutdown and "id" in data:
            return self._refuse(data, JsonRpcInvalidRequest("The server is shutting down."))
        try:
            return super().structure_message({"params": None} | data)
        except JsonRpcException:
            return self._refuse(data, JsonRpcInvalidParams(f"The parameters of {data['method']} are not valid."))

    def handle_message(self, message: RPCMessage | None) -> None:
        if message is not None:
            super().handle_message(message)

    def _refuse(self, data: dict[str, Any], error: JsonRpcException) -> None:
        if "id" in data:
            self._send_response(data["id"], error=error.to_response_error())


def _lenient_converter() -> Converter:
    """A newer client may send enum values that lsprotocol has not heard of."""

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


class Connection(LanguageServer):
    def __init__(self) -> None:
        super().__init__("diceytable-ls", __version__, protocol_cls=_Protocol, converter_factory=_lenient_converter)

    @property
    def is_shutting_down(self) -> bool:
        return self.protocol._shutdown

    def report_server_error(self, error: Exception, source: Any) -> None:
        """To the log. The default is a popup, on every keystroke."""
        # pygls has logged a request's error itself, and answered with it.
        if source is not FeatureRequestError:
            logger.error("%s", error, exc_info=error)

    def tell(self, message: str) -> None:
        # VS Code makes a link of [text](target) in a notification.
        text = message.replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(type=types.MessageType.Warning, message=text))
