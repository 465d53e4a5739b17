"""May these crawlers fetch these URLs?"""
