"""The advisor's tools, in the groups that an owner switches on and off."""

ABILITIES: dict[str, tuple[str, ...]] = {
    "Look up details": ("read_catalog", "read_history"),
    "Try out prices": ("what_if",),
    "Suggest catalog changes": (
        "change_prices",
        "price_on_real_mix",
        "add_package",
        "edit_package",
        "delete_package",
        "add_segment",
        "edit_segment",
        "delete_segment",
        "edit_storefront",
        "set_colour",
    ),
    "Draft posts and letters": (
        "draft_post",
        "draft_price_letter",
        "read_drafts",
        "edit_draft",
        "delete_draft",
    ),
    "Work on the playbook": ("read_playbook", "revise_playbook", "export_calendar"),
    "Keep action plans": ("make_plan", "read_plans", "edit_plan", "delete_plan"),
    "Keep the sales log": ("log_sale", "read_sales", "edit_sale", "delete_sale", "read_progress"),
    "Remember": ("save_memory", "read_memories", "edit_memory", "delete_memory", "write_history"),
    "Research the market": ("research",),
}
TOOL_NAMES = tuple(name for names in ABILITIES.values() for name in names)
