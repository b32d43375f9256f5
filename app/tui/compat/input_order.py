"""Keeping input in the order that the player gave it.

Textual sends keys and clicks through each widget's own queue, where a fast click can overtake the key
before it, and Enter can overtake the letters typed into a field.
"""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump

from app.tui.compat.key_names import key_names

_CATCH_UP_SECONDS = 0.25


async def deliver_now(receiver: MessagePump, message: Message) -> None:
    """Run the receiver's handlers for a message at once, ahead of any input that is waiting."""
    await receiver._on_message(message.stop())


class OrderedApp(App[None]):
    """An application that finishes with each input before it looks at the next."""

    async def take(self, event: events.InputEvent) -> bool:
        """Deal with an input. Return False to leave it to Textual's widgets and bindings."""
        return False

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent) or event.is_forwarded:
            await super().on_event(event)
            return
        if self._exit or not self.screen_stack:  # a dialog that opened now would be torn down half built
            return
        if isinstance(event, events.Key | events.MouseDown):
            self.app_focus = True  # as in Textual's own handler: without it, a new dialog focuses no field
        if await self.take(event):
            return
        if isinstance(event, events.Key):
            await self._type_in_order(event)
        else:
            await super().on_event(event)

    async def _run_binding(self, key: events.Key) -> bool:
        for name in key_names(key):
            if await self._check_bindings(name, priority=True) or await self._check_bindings(name):
                return True
        return False

    async def _type_in_order(self, key: events.Key) -> None:
        """Give a key to its binding or its widget, and wait until all that it set off has been handled."""
        target = self.focused or self.screen
        if not await self._run_binding(key):
            await super().on_event(key)
        for node in target.ancestors_with_self[:-1]:
            if not target.is_attached or target.screen is not self.screen:
                return
            caught_up = asyncio.Event()
            if node.call_later(caught_up.set):
                with suppress(TimeoutError):  # a closing dialog never gets to it
                    await asyncio.wait_for(caught_up.wait(), _CATCH_UP_SECONDS)
