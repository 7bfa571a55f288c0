from ..widgets import combo_box, form_layout, plain_label, select, side_button

__all__ = ["combo_box", "form_layout", "plain_label", "select", "side_button"]
