"""For Scrapy, which only the add-on's middlewares import."""

from .addon import Addon
from .parser import RobotParser

__all__ = ["Addon", "RobotParser"]
