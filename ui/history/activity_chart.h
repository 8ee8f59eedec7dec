#pragma once

#include "model/history/timeline.h"

#include <QWidget>

namespace skein {

/// How many revisions fell in each stretch of time.
struct Activity {
    Micros first = 0;
    Micros last = 0;
    std::array<size_t, 48> counts{};

    static Activity of(const Timeline& timeline, const std::vector<Index>& shown);
};

/// Bars of activity over time. Dragging along it picks a moment.
class ActivityChart : public QWidget {
    Q_OBJECT

public:
    ActivityChart();
    void present(const Activity& activity);
    void setMarker(std::optional<Micros> time);

signals:
    void timePicked(skein::Micros time);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Activity m_activity;
    std::optional<Micros> m_marker;
};

} // namespace skein
