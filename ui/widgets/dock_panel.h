#pragma once

#include <QWidget>
#include <utility>

namespace skein {

/// A panel that works only while it can be seen. DockSet tells it, since a tab behind another still counts as visible.
class DockPanel : public QWidget {
    Q_OBJECT

public:
    bool isInView() const { return m_isInView; }
    void setInView(bool isInView)
    {
        if (std::exchange(m_isInView, isInView) != isInView)
            emit inViewChanged();
    }

signals:
    void inViewChanged();

private:
    bool m_isInView = false;
};

} // namespace skein
