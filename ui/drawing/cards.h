#pragma once

#include "ui/drawing/projection.h"

#include <QPainter>

namespace skein {

/// Closer than this, cards carry their own titles.
constexpr double farthestTitledCard = 0.3;

/// Paints passages and folded chapters. Setting text is slow, so it keeps the cards of the present zoom as pictures.
class CardPainter {
public:
    void paint(QPainter& painter, const Projection& projection, Index node);

private:
    absl::flat_hash_map<uint64_t, QImage> m_pictures;
    size_t m_bytes = 0;
};

} // namespace skein
