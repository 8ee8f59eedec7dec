#pragma once

#include "model/views/axis.h"

#include <QLineEdit>

namespace skein {

/// The two ends of a range as text, for typing.
class RangeFields : public QWidget {
    Q_OBJECT

public:
    RangeFields();

    void present(const Axis& axis, const TimeSpan& range);

signals:
    void rangeChosen(const skein::TimeSpan& range, bool continues);

private:
    void read(bool isEnd);

    Axis m_axis;
    TimeSpan m_range;
    std::array<QLineEdit*, 2> m_fields;
};

} // namespace skein
