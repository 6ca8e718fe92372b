"""Games over websockets: the consumer, the rooms, and the writer that commits their moves."""
