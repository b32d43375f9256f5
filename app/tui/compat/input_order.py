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

_QUEUE_TIMEOUT_SECONDS = 0.25


async def deliver_now(receiver: MessagePump, message: Message) -> None:
    """Run the receiver's handlers for a message at once, ahead of any input that is waiting."""
    await receiver._on_message(message.stop())


class OrderedApp(App[None]):
    """An application that finishes with each input before it looks at the next."""

    async def handle_input(self, event: events.InputEvent) -> bool:
        """Handle an input and return True, or return False to leave it to Textual's widgets."""
        return False

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent) or event.is_forwarded:
            await super().on_event(event)
            return
        if self._exit or not self.screen_stack:  # a dialog that opened now would be torn down half built
            return
        if isinstance(event, events.Key | events.MouseDown):
            self.app_focus = True  # as in Textual's own handler: without it, a new dialog focuses no field
        if await self.handle_input(event):
            return
        if isinstance(event, events.Key):
            await self._dispatch_key_and_wait(event)
        else:
            await super().on_event(event)

    async def _run_binding(self, key: events.Key) -> bool:
        """Run the first binding for any of the key's names, and return whether there was one."""
        for name in key_names(key):
            if await self._check_bindings(name, priority=True) or await self._check_bindings(name):
                return True
        return False

    async def _dispatch_key_and_wait(self, key: events.Key) -> None:
        """Give a key to its binding or its widget, and wait until all that it set off has been handled."""
        target = self.focused or self.screen
        if not await self._run_binding(key):
            await super().on_event(key)
        for node in target.ancestors_with_self[:-1]:
            if not target.is_attached or target.screen is not self.screen:
                return
            queue_is_empty = asyncio.Event()
            if node.call_later(queue_is_empty.set):
                with suppress(TimeoutError):  # a closing dialog never gets to it
                    await asyncio.wait_for(queue_is_empty.wait(), _QUEUE_TIMEOUT_SECONDS)
