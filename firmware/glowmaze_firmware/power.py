"""Estimates of a panel's current, from which the drivers keep within the limit."""

from glowmaze_core.compat import const

_STRIP_IDLE_MA = const(1)  # a dark WS2812
_STRIP_CHANNEL_MA = const(20)  # one channel at 255
# At the lowest brightness no shade's channels add up to more than this, but for the one robot's.
_DIMMEST_SHADE = const(9)

_CHIP_IDLE_MA = const(10)
_CHIP_LED_MA = const(5)  # 40 mA for an eighth of the time, at the top of 16 intensities


def strip_allowance(leds: int, limit_ma: int) -> int:
    """The most that the bytes of a WS2812 frame may add up to."""
    return (limit_ma - leds * _STRIP_IDLE_MA) * 255 // _STRIP_CHANNEL_MA


def matrix_ma(leds: int, order: str, intensity: int) -> int:
    """MAX7219 or HT16K33 modules with every LED on."""
    diodes = 2 * leds if order == "two-colour" else leds
    return leds // 64 * _CHIP_IDLE_MA + (diodes * _CHIP_LED_MA * (intensity + 1) + 15) // 16


def dimmest_ma(driver: str, leds: int, order: str) -> int:
    """The lowest limit under which every frame can be shown with its shades distinct."""
    if driver != "ws2812":
        return matrix_ma(leds, order, 0)
    return leds * _STRIP_IDLE_MA + ((leds + 1) * _DIMMEST_SHADE * _STRIP_CHANNEL_MA + 254) // 255
