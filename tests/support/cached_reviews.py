"""Short ways to read and write a history's review cache."""

from app.store.history.review_cache import CachedReview


def cache_summary(history, game_id, summary):
    history.reviews.fill([(history.finished_game(game_id), CachedReview(summary, []))])


def cached_summaries(history):
    reviews = history.reviews.get(history.finished_games())
    return {game.game_id: review.summary for game, review in reviews.items()}


def pending_ids(history):
    return [game.game_id for game in history.reviews.pending(history.finished_games())]
