#pragma once

#include <QWidget>
#include <utility>

namespace skein {

/// A panel that works only while it can be seen.
class DockPanel : public QWidget {
    Q_OBJECT

public:
    bool isInView() const { return m_isInView; }

signals:
    void inViewChanged();

protected:
    void showEvent(QShowEvent*) override { setInView(true); }
    void hideEvent(QHideEvent*) override { setInView(false); }

private:
    void setInView(bool isInView)
    {
        if (std::exchange(m_isInView, isInView) != isInView)
            emit inViewChanged();
    }

    bool m_isInView = false;
};

} // namespace skein
