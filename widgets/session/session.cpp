#include "session/session.h"

#include "common/background.h"
#include "common/wording.h"
#include "evaluate/pool.h"
#include "llm/model.h"
#include "search/own_services.h"
#include "search/rules.h"
#include "session/news.h"
#include "study/events_json.h"
#include "study/recorded.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>

#include <QTimer>

namespace warpsmith::ui {

Session::Session(Document document, SessionOptions options, Background& background)
    : document_(std::move(document)), options_(std::move(options)), background_(background),
      drafts_(document_.draftsFile, std::move(document_.drafts), background) {
    makePool();
}

Session::~Session() {
    compiling_.request_stop();
    watching_.reset();
    // Their destructors wait for the jobs that they cancel, and a large study takes long to free.
    background_.run([search = search_.release(), retired = retired_.release(),
                     pool = std::move(pool_),
                     study = std::make_shared<Study>(std::move(document_.study))] {
        delete search;
        delete retired;
        pool->close();
    });
}

RunSettings Session::nextSettings() const {
    RunSettings settings = document_.settings;
    settings.lastRound = lastRoundFor(study(), options_.run.rounds);
    return settings;
}

void Session::setNextRun(RunSettings settings, int rounds) {
    document_.settings = std::move(settings);
    options_.run.rounds = rounds;
    RunSettings midway = document_.settings;
    midway.lastRound = study().settings().lastRound;
    if (running_ &&
        encodeEvent(runStarted(midway)) != encodeEvent(runStarted(study().settings())) &&
        mayCallItsServices()) {
        command([midway](Search& search) { search.run(midway); });
    }
    emit settingsChanged();
    emit stateChanged();
}

void Session::changeTask(TaskOptions task, QObject* receiver,
                         const std::function<void(const QString&)>& done) {
    SessionOptions options = options_;
    options.task = std::move(task);
    background_.run(
        receiver,
        [this, options, done, origin = document_.origin]() -> Background::Delivery {
            return [this, options, done, loaded = loadDocument(origin, options)] {
                if (!canChangeTask()) {
                    done(tr("The study has been made meanwhile, so its task is fixed."));
                    return;
                }
                options_.task = options.task;
                document_.task = loaded.task;
                document_.study = loaded.study;
                emit studyChanged();
                done({});
            };
        },
        done);
}

bool Session::idle() const {
    return !running() && waiting_.empty() && status_.activity.empty();
}

void Session::run() {
    if (running() || !mayCallItsServices()) {
        return;
    }
    if (path().empty()) { // A run that cannot start must leave no file, which would fix the sizes.
        try {
            validateSettings(nextSettings(), *task(), {study().candidates().back().source});
        } catch (const Error& error) {
            report(qs(error.what()));
            return;
        }
    }
    starting_ = true;
    setPaused(false);
    command([this](Search& search) {
        if (starting_) { // Unless it was stopped while the file opened.
            search.run(nextSettings());
        }
    });
}

bool Session::mayCallItsServices() {
    QStringList shown;
    for (const std::string& url : addressesInUse(document_.settings, document_.strangeAddresses)) {
        shown << qs(shorten(llm::withoutCredentials(url), 200));
    }
    if (!shown.isEmpty()) {
        emit addressesNeedConsent(shown);
    }
    return shown.isEmpty();
}

void Session::trustAddresses() {
    RunSettings trusted;
    for (const auto agent : {&RunSettings::coder, &RunSettings::judge, &RunSettings::grader}) {
        const RunSettings::Agent& named = document_.settings.*agent;
        if (!addressesInUse({.coder = named}, document_.strangeAddresses).empty()) {
            trusted.*agent = named;
            document_.strangeAddresses.erase(named.baseUrl);
        }
    }
    background_.run([trusted] { vouchForServices(trusted); });
    if (running_) {
        setNextRun(document_.settings, options_.run.rounds.value_or(nextRounds()));
    } else {
        run();
    }
}

void Session::stop() {
    starting_ = false;
    if (search_) {
        search_->stop();
    }
    setPaused(false);
}

void Session::setPaused(bool paused) {
    paused_ = paused;
    if (search_) {
        search_->setPaused(paused);
    }
    emit stateChanged();
}

void Session::setAutomatic(bool automatic) {
    options_.search.automatic = automatic;
    if (search_) {
        search_->setAutomatic(automatic);
    }
    emit stateChanged();
}

void Session::decide(int step, Decision decision) {
    command([step, decision = std::move(decision)](Search& to) { to.decide(step, decision); });
}

void Session::reply(int call, std::string text) {
    command([call, text = std::move(text)](Search& search) { search.reply(call, text); });
}

void Session::submit(std::string source, int parent) {
    command([parent, source = std::move(source)](Search& to) { to.submit(source, parent); });
}

void Session::branch(int candidate) {
    command([candidate](Search& search) { search.branch(candidate); });
}

void Session::hint(std::string text) {
    command([text = std::move(text)](Search& search) { search.hint(text); });
}

void Session::withdrawHint(int hint) {
    command([hint](Search& search) { search.withdrawHint(hint); });
}

void Session::addNote(int step, std::string author, std::string text) {
    command([step, author = std::move(author), text = std::move(text)](Search& search) {
        search.addNote(step, author, text);
    });
}

void Session::changeNote(int note, std::string text) {
    command([note, text = std::move(text)](Search& search) { search.changeNote(note, text); });
}

void Session::remeasure(const std::string& device, std::vector<int> candidates) {
    WorkerOptions worker = options_.search.worker;
    if (worker.device != device) {
        setDeviceNames(worker, {device});
        if (!idle()) {
            emit problem(tr("The device cannot change while something runs. Stop the run first."));
            return;
        }
        setWorker(worker, options_.search.timeoutSeconds);
    }
    command([candidates = std::move(candidates)](Search& to) { to.remeasure(candidates); });
}

void Session::showDevice(const std::string& name) {
    document_.study.showDevice(name);
    emit studyChanged();
    emit stateChanged();
}

void Session::command(Command command) {
    if (search_) {
        command(*search_);
        return;
    }
    waiting_.push_back(std::move(command));
    if (!std::exchange(opening_, true)) {
        openFile();
    }
}

void Session::openFile() {
    background_.run(
        this,
        [this, path = path(), unsaved = path().empty() ? std::optional(document_) : std::nullopt,
         options = options_, retired = retired_.release()]() -> Background::Delivery {
            delete retired;
            auto file = std::make_shared<StudyFile>(
                unsaved ? createStudyFile(*unsaved, options)
                        : StudyFile::open(writableStudy(path, studyFolder(options))));
            auto study = std::make_shared<Study>(file->study());
            return [this, file, study, drafts = draftsFile(options.stateFolder, file->path())] {
                attach(std::move(*file), std::move(*study), drafts);
            };
        },
        [this](const QString& message) {
            opening_ = false;
            waiting_.clear();
            report(path().empty() ? message
                                  : tr("The study is open for reading only: %1").arg(message));
        });
}

void Session::attach(StudyFile file, Study study, std::filesystem::path draftsFile) {
    // Another program may have added to the study since it was read.
    auto before = std::make_shared<Study>(std::exchange(document_.study, std::move(study)));
    if (before->device() && before->devices() == document_.study.devices()) {
        document_.study.showDevice(before->device()->name);
    }
    background_.run([before = std::move(before)] {}); // A large one takes long to free.
    document_.path = file.path();
    drafts_.moveTo(std::move(draftsFile));
    SearchOptions options = options_.search;
    options.pool = pool_;
    search_ = std::make_unique<Search>(std::move(file), std::move(options), listener());
    search_->setPaused(paused_);
    emit studyChanged();
    emit stateChanged();
    for (const Command& command : std::exchange(waiting_, {})) {
        command(*search_);
    }
}

SearchListener Session::listener() {
    const auto hearAll = [this](const std::vector<News::Item>& items) {
        bool changed = false;
        for (const News::Item& item : items) {
            if (const auto* event = std::get_if<Event>(&item)) {
                apply(*event);
                changed = true;
            } else if (const auto* status = std::get_if<SearchStatus>(&item)) {
                setStatus(*status);
            } else if (const auto* text = std::get_if<StreamedText>(&item)) {
                emit streamed(*text);
            } else if (const auto* refusal = std::get_if<Refusal>(&item)) {
                hear(*refusal);
            } else {
                report(qs(std::get<std::string>(item)));
            }
        }
        if (changed) {
            emit studyChanged();
        }
        if (changed || std::ranges::any_of(items, [](const News::Item& item) {
                return std::holds_alternative<SearchStatus>(item);
            })) {
            emit stateChanged();
        }
    };
    // The search outlives the session for a moment, so its thread must not touch `this`.
    const auto tell = [&background = background_, guard = QPointer<QObject>(this), hearAll,
                       news = std::make_shared<News>()](const auto& value) {
        if (news->add(value)) {
            // By a timer, so that a key that waits, and the painting that it causes, go first.
            background.post(guard, [=] {
                QTimer::singleShot(std::chrono::milliseconds(1), Qt::PreciseTimer, guard.data(),
                                   [=] { hearAll(news->take()); });
            });
        }
    };
    return {
        .onEvent = tell, .onStatus = tell, .onText = tell, .onProblem = tell, .onRefusal = tell};
}

void Session::apply(const Event& event) {
    try {
        document_.study.apply(event);
    } catch (const Error& error) {
        report(tr("The window is out of step with the study; open it again. %1")
                   .arg(qs(error.what())));
        return;
    }
    troubled_ = false;
    if (!study().devices().empty() && (std::holds_alternative<event::RunStarted>(event.body) ||
                                       std::holds_alternative<event::Evaluated>(event.body))) {
        document_.study.showDevice(study().devices().back().name); // Where the work is done.
    }
    const auto* ending = std::get_if<event::RunEnded>(&event.body);
    if (ending || std::holds_alternative<event::RunStarted>(event.body)) {
        starting_ = false;
        running_ = !ending;
    }
    emit applied(event);
    if (ending) {
        emit studyChanged();
        setPaused(false);
        emit runEnded(*ending);
    }
}

void Session::setStatus(const SearchStatus& status) {
    status_ = status;
    if (troubled_ && status.state == SearchState::Idle) {
        running_ = false; // A file that takes no more cannot record the run's end either.
    }
}

void Session::report(const QString& message) {
    troubled_ = true;
    starting_ = false;
    emit stateChanged();
    emit problem(message);
}

} // namespace warpsmith::ui
