"""From one example, the parts that could have written each stretch of its result."""
