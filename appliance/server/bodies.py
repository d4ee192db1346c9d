"""A request's JSON, as a typed value."""

import msgspec
from aiohttp import web


async def read_json[T](request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise web.HTTPBadRequest(text=str(error)) from None
