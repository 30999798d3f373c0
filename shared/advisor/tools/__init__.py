"""What the advisor can do. Claude calls these, and so do the guided engine's forms."""

from shared.advisor.tools import catalog, marketing, memory, prices, sales, work
from shared.chat.tools import Tool

TOOLS: tuple[Tool, ...] = (
    *catalog.TOOLS,
    *prices.TOOLS,
    *marketing.TOOLS,
    *work.TOOLS,
    *sales.TOOLS,
    *memory.TOOLS,
)
