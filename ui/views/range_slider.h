#pragma once

#include "model/views/axis.h"

#include <QWidget>

namespace skein {

/// A histogram with a range on it that can be dragged by its ends or as a whole.
class RangeSlider : public QWidget {
    Q_OBJECT

public:
    explicit RangeSlider(const QString& accessibleName);

    void setHistogram(const Axis& axis, std::vector<size_t> bins);
    void setRange(const TimeSpan& range);
    /// Moves the range by whole bins. False at the end of the axis.
    bool shift(int bins, bool continues);
    /// The first bin alone, or as many as the range has now.
    void rewind();
    const Axis& axis() const { return m_axis; }
    QSize sizeHint() const override { return {240, 66}; }

signals:
    /// `continues` for all but the first change of one gesture.
    void rangeChosen(const skein::TimeSpan& range, bool continues);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Grip { None, Start, End, Whole, New };

    QRectF chart() const;
    double edgeAt(double bin) const;
    int binAt(double x) const;
    std::pair<int, int> chosenBins() const;
    Grip gripAt(double x) const;
    void choose(int first, int last, bool continues);
    void tellBin(int bin);

    Axis m_axis;
    std::vector<size_t> m_bins;
    TimeSpan m_range;
    Grip m_grip = Grip::None;
    int m_anchor = 0;
    bool m_hasMoved = false;
};

} // namespace skein
