// Maps and sets. Each is a ring of nodes, which keeps iterators good, and an index of them that is searched by halves.
#include <vector>

namespace std {
template <class V> struct __node {
    __node* before;
    __node* after;
    V* value;
};
template <class V> struct __node_iterator {
    V& operator*() const { return *node->value; }
    V* operator->() const { return node->value; }
    __node_iterator& operator++() { node = node->after; return *this; }
    __node_iterator& operator--() { node = node->before; return *this; }
    __node_iterator operator++(int) { node = node->after; return {node->before}; }
    __node_iterator operator--(int) { node = node->before; return {node->after}; }
    bool operator==(const __node_iterator& other) const { return node == other.node; }
    bool operator!=(const __node_iterator& other) const { return node != other.node; }
    __node<V>* node;
};

template <class K, class V, class C> class __keyed {
public:
    using key_type = K;
    using value_type = V;
    using size_type = size_t;
    using iterator = __node_iterator<V>;
    using const_iterator = iterator;

    __keyed() { ring_->before = ring_->after = ring_; }
    __keyed(initializer_list<V> items) : __keyed() { insert(items); }
    template <class I, class = decltype(*++declval<I&>())> __keyed(I first, I last) : __keyed() { insert(first, last); }
    __keyed(const __keyed& other) : __keyed() { insert(other.begin(), other.end()); }
    __keyed(__keyed&& other) : __keyed() { swap(other); }
    ~__keyed() { clear(); }
    __keyed& operator=(const __keyed& other) { __keyed made(other); swap(made); return *this; }
    __keyed& operator=(__keyed&& other) { swap(other); other.clear(); return *this; }
    void swap(__keyed& other) { std::swap(ring_, other.ring_); index_.swap(other.index_); }

    size_t size() const { return index_.size(); }
    bool empty() const { return index_.empty(); }
    iterator begin() const { return {ring_->after}; }
    iterator end() const { return {ring_}; }
    iterator cbegin() const { return begin(); }
    iterator cend() const { return end(); }
    auto rbegin() const { return reverse_iterator<iterator>(end()); }
    auto rend() const { return reverse_iterator<iterator>(begin()); }
    iterator lower_bound(const K& key) const { return item(place(key)); }
    iterator upper_bound(const K& key) const { size_t at = place(key); return item(at + holds(at, key)); }
    iterator find(const K& key) const { size_t at = place(key); return holds(at, key) ? item(at) : end(); }
    size_t count(const K& key) const { return holds(place(key), key); }

    template <class... A> pair<iterator, bool> emplace(A&&... arguments)
    {
        V* value = new V(static_cast<A&&>(arguments)...);
        size_t at = place(key_of(*value));
        if (holds(at, key_of(*value))) { delete value; return {item(at), false}; }
        __node<V>* after = item(at).node;
        __node<V>* made = new __node<V>{after->before, after, value};
        after->before->after = made;
        after->before = made;
        index_.insert(index_.begin() + at, made);
        return {iterator{made}, true};
    }
    pair<iterator, bool> insert(const V& value) { return emplace(value); }
    iterator insert(iterator, const V& value) { return emplace(value).first; }
    template <class I> void insert(I first, I last) { for (; first != last; ++first) emplace(*first); }
    void insert(initializer_list<V> items) { insert(items.begin(), items.end()); }
    iterator erase(iterator at)
    {
        index_.erase(index_.begin() + place(key_of(*at)));
        at.node->before->after = at.node->after;
        at.node->after->before = at.node->before;
        delete at.node->value;
        return ++at;
    }
    size_t erase(const K& key) { iterator at = find(key); return at == end() ? 0 : (erase(at), 1); }
    void clear() { for (__node<V>* each : index_) delete each->value; index_.clear(); ring_->before = ring_->after = ring_; }
    void reserve(size_t) {}
    bool operator==(const __keyed& other) const
    {
        for (const V& each : *this) if (iterator at = other.find(key_of(each)); at == other.end() || !(*at == each)) return false;
        return size() == other.size();
    }
    bool operator!=(const __keyed& other) const { return !(*this == other); }

private:
    // With void for C, keys have no order, and are searched one by one.
    static const K& key_of(const V& value) { if constexpr (__is_same<K, V>) return value; else return value.first; }
    iterator item(size_t at) const { return {at < size() ? index_[at] : ring_}; }
    bool holds(size_t at, const K& key) const
    {
        if constexpr (is_void_v<C>) return at < size(); else return at < size() && !C()(key, key_of(*index_[at]->value));
    }
    size_t place(const K& key) const
    {
        size_t low = 0, high = size();
        if constexpr (is_void_v<C>) {
            while (low < high && !(key_of(*index_[low]->value) == key)) ++low;
        } else {
            while (low < high) {
                size_t middle = (low + high) / 2;
                if (C()(key_of(*index_[middle]->value), key)) low = middle + 1; else high = middle;
            }
        }
        return low;
    }
    __node<V>* ring_ = new __node<V>();
    vector<__node<V>*> index_;
};

template <class K, class C = less<K>> using set = __keyed<K, K, C>;
template <class K, class T, class C = less<K>> class map : public __keyed<K, pair<const K, T>, C> {
public:
    using mapped_type = T;
    map() {}
    map(initializer_list<pair<const K, T>> items) { this->insert(items); }
    template <class I, class = decltype(declval<I&>()->first)> map(I first, I last) { this->insert(first, last); }
    T& operator[](const K& key) { return try_emplace(key).first->second; }
    T& at(const K& key) const { auto found = this->find(key); if (found == this->end()) throw out_of_range("map::at"); return found->second; }
    template <class... A> auto try_emplace(const K& key, A&&... arguments)
    {
        auto found = this->find(key);
        return found == this->end() ? this->emplace(key, T(static_cast<A&&>(arguments)...)) : std::make_pair(found, false);
    }
    template <class U> auto insert_or_assign(const K& key, const U& value) { auto made = try_emplace(key, value); made.first->second = value; return made; }
};

// The standard leaves their order open. Here it is that of the keys, if they have one.
template <class K, class = void> struct __any_order { using type = void; };
template <class K> struct __any_order<K, void_t<decltype(declval<const K&>() < declval<const K&>())>> { using type = less<K>; };
template <class K, class Hash = void> using unordered_set = set<K, typename __any_order<K>::type>;
template <class K, class T, class Hash = void> struct unordered_map : map<K, T, typename __any_order<K>::type> {
    unordered_map() {}
    unordered_map(initializer_list<pair<const K, T>> items) { this->insert(items); }
    template <class I, class = decltype(declval<I&>()->first)> unordered_map(I first, I last) { this->insert(first, last); }
};
}
