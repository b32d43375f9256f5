"""What real terminals send, and what is sent to them. It uses none of Textual's private names."""
